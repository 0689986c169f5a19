// A stock list or a store's export was not written for Plinth. It may add to a model, and takes nothing from it.
import { plainDigits } from '../../../../contracts/length';
import { foldCase } from '../../../../contracts/letter-case';
import type { Message } from '../../../../contracts/message';
import { isReformatted } from '../../../../contracts/reformatted';
import { categoriesAmong } from './category-names';
import type { Entry, EntryVariant } from './entries';
import { catalogueMessages } from './messages';
import type { Column, Sheet } from './sheet';

type Row = Sheet['rows'][number];

/** "120 x 170" and "120 × 170 cm" are one size. */
const numbersIn = (text: string): string => (plainDigits(text).match(/\d+(?:\.\d+)?/g) ?? []).toSorted().join(' ');

function variantNamed(variants: EntryVariant[], name: string): EntryVariant | undefined {
  const [only] = [foldCase, numbersIn]
    .map((key) => variants.filter(({ variantName }) => key(name) && key(variantName) === key(name)))
    .filter(({ length }) => length === 1);
  return only?.[0];
}

/** The variant that has the row's SKU, or else the one of its size, or the only one. */
function variantFor({ variants }: Entry, { cells }: Row, typed: boolean): EntryVariant | undefined {
  const hasSku = ({ sku }: EntryVariant): boolean =>
    foldCase(sku) === foldCase(cells.sku) || isReformatted(sku, cells.sku, typed);
  const [only, other] = variants;
  // Its name may say that it is another size than the row's.
  const mayBeOnly = !other && !(numbersIn(only!.variantName) && numbersIn(cells.variantName));
  return (
    (cells.sku ? variants.find(hasSku) : undefined) ??
    variantNamed(variants, cells.variantName) ??
    (mayBeOnly ? only : undefined)
  );
}

/** A model's rows, with only the cells that may change it, and a note on the SKUs that were passed over. */
export function foreignRows(entry: Entry, rows: Row[], sheet: Sheet): { rows: Row[]; notes: Message[] } {
  const { matchOnly, addsCategories, store, typed = false } = sheet;
  const categories = addsCategories
    ? [...entry.details.categories, ...rows.flatMap(({ cells }) => categoriesAmong(cells.categories))].join(';')
    : undefined;
  const passedOver: string[] = [];
  const kept = rows.map((row): Row => {
    const cells: Row['cells'] = { ...row.cells, categories: categories ?? row.cells.categories };
    const unused = new Set<Column>(matchOnly);
    if ((unused.has('sku') || unused.has('variantName')) && !cells.variantId) {
      const variant = variantFor(entry, row, typed);
      const isNew = cells.sku && !entry.variants.some(({ sku }) => foldCase(sku) === foldCase(cells.sku));
      if (unused.has('sku') && isNew) {
        if (variant && !variant.sku) unused.delete('sku');
        else if (!variant || !isReformatted(variant.sku, cells.sku, typed)) passedOver.push(cells.sku);
      }
      // With a SKU of its own, the row is for something that the model does not have.
      if (!variant && cells.sku && unused.has('sku')) for (const column of row.given) unused.add(column);
      cells.variantId = String(variant?.index ?? '');
      if (unused.has('sku')) cells.sku = '';
      if (unused.has('variantName')) cells.variantName = '';
    }
    return { ...row, cells, given: row.given.filter((column) => !unused.has(column) && (!store || cells[column])) };
  });
  return {
    rows: kept,
    notes: passedOver.length
      ? [catalogueMessages.otherSkus({ skus: passedOver.slice(0, 10).map((sku) => sku.slice(0, 100)) })]
      : [],
  };
}
