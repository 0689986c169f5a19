// What a spreadsheet says of a product that the library does not have.
import { foldCase } from '../../../contracts/letter-case';
import { formatSize, nextLarger } from '../contract/dimensions';
import { MAX_SIZES, optionsOf, type ProductSize } from '../contract/generation';
import { isSamePhoto, type LibraryProduct, type ProductFacts } from '../contract/review';

const OPTIONS = ['kind', 'shape', 'style', 'frame', 'mat'] as const;
type Option = (typeof OPTIONS)[number];
const OPTIONS_OF = { rug: ['shape'], 'wall-art': ['style', 'frame', 'mat'], furniture: [] };

export interface Difference {
  id: string;
  about: Option | 'name' | 'productUrl' | 'photo' | 'added' | 'unlisted' | 'size' | 'label' | 'sku' | 'sizePhoto';
  /** The size that it is about. */
  size?: ProductSize;
  from?: string;
  to?: string;
  /** The spreadsheet said the same last time, so it is the library's value that a person chose. */
  edited: boolean;
}

/** Nothing that a person chose is undone, and no size is removed, unless the user asks. */
export const appliesByDefault = ({ about, edited }: Difference): boolean => !edited && about !== 'unlisted';

/** An order never replaces words that staff typed in the editor with those that it had before. */
export const isFixed = ({ about, edited }: Difference): boolean => edited && (about === 'label' || about === 'sku');

export const labelOf = ({ name, size }: ProductSize): string => name || formatSize(size);
export const keyOf = ({ size, sku = '' }: ProductSize): string => `${formatSize(size)} ${foldCase(sku)}`.trim();

type Rule = (a: ProductSize, b: ProductSize) => boolean;
const bySku: Rule = ({ sku = '' }, other) => sku !== '' && foldCase(sku) === foldCase(other.sku ?? '');
const bySize: Rule = (a, b) => formatSize(a.size) === formatSize(b.size);
const byLabel: Rule = (a, b) => labelOf(a) === labelOf(b);

/** For each of `sizes`, the one of `others` that it stands for. */
function pair(sizes: ProductSize[], others: ProductSize[]): (ProductSize | undefined)[] {
  const found: (ProductSize | undefined)[] = sizes.map(() => undefined);
  for (const same of [bySku, bySize, byLabel])
    sizes.forEach((size, at) => (found[at] ??= others.find((other) => !found.includes(other) && same(size, other))));
  return found;
}

const samePhoto = (a?: string | null, b?: string | null): boolean => Boolean(a && b && isSamePhoto(a, b));

/** A spreadsheet that leaves a value out says nothing about it. */
function compare(about: Difference['about'], from?: string, to?: string, before?: string): Difference[] {
  return to && to !== from ? [{ id: about, about, from, to, edited: to === before }] : [];
}

function comparePhotos(
  about: Difference['about'],
  from?: string | null,
  to?: string | null,
  before?: string | null,
): Difference[] {
  return to && !samePhoto(from, to) ? [{ id: about, about, edited: samePhoto(before, to) }] : [];
}

function compareSize(listed: ProductSize, held: ProductSize | undefined, before?: ProductSize): Difference[] {
  if (!held) return [{ id: 'added', about: 'added', edited: before !== undefined && bySize(listed, before) }];
  const resized = compare('size', formatSize(held.size), formatSize(listed.size), before && formatSize(before.size));
  return [
    ...resized,
    // A new size brings its own label.
    ...(resized.length ? [] : compare('label', labelOf(held), labelOf(listed), before && labelOf(before))),
    ...compare('sku', held.sku, listed.sku, before?.sku),
    ...comparePhotos('sizePhoto', held.photo, listed.photo, before?.photo),
  ];
}

const aboutSize = (difference: Difference, size: ProductSize): Difference => ({
  ...difference,
  id: `${difference.about} ${keyOf(size)}`,
  size,
});

function compareOptions(sheet: ProductFacts, { facts, imported }: LibraryProduct): Difference[] {
  const held = { kind: facts.recipe.kind, ...optionsOf(facts.recipe) };
  const used: string[] = ['kind', ...OPTIONS_OF[sheet.recipe.kind]];
  return OPTIONS.filter((option) => used.includes(option)).flatMap((option) =>
    compare(option, String(held[option]), sheet.recipe[option]?.toString(), imported?.recipe[option]?.toString()),
  );
}

export function differencesOf(sheet: ProductFacts, library: LibraryProduct): Difference[] {
  const { facts, imported } = library;
  const held = pair(sheet.recipe.sizes, facts.recipe.sizes);
  const before = pair(sheet.recipe.sizes, imported?.recipe.sizes ?? []);
  // An order never replaces a name that staff gave in the editor.
  const renamed = library.name !== facts.name;
  // A spreadsheet that lists one colour alone does not add the colour to the name.
  const isOneColour = facts.name.startsWith(`${sheet.name}, `);
  return [
    ...(renamed || isOneColour ? [] : compare('name', facts.name, sheet.name, imported?.name)),
    ...compare('productUrl', facts.productUrl, sheet.productUrl, imported?.productUrl),
    ...comparePhotos('photo', facts.photo, sheet.photo, imported?.photo),
    ...compareOptions(sheet, library),
    ...sheet.recipe.sizes.flatMap((size, at) =>
      compareSize(size, held[at], before[at]).map((difference) => aboutSize(difference, size)),
    ),
    ...facts.recipe.sizes
      .filter((size) => !held.includes(size))
      .map((size) => aboutSize({ id: '', about: 'unlisted', edited: false }, size)),
  ];
}

function mergeSizes(listed: ProductSize[], sizes: ProductSize[], accepted: Set<string>): ProductSize[] {
  const held = pair(listed, sizes);
  const accepts = (about: Difference['about'], size: ProductSize): boolean => accepted.has(`${about} ${keyOf(size)}`);
  const merged = sizes.flatMap((size) => {
    const row = listed[held.indexOf(size)];
    if (!row) return accepts('unlisted', size) ? [] : [size];
    return {
      ...size,
      ...(accepts('size', row) && { size: row.size, name: row.name }),
      ...(accepts('label', row) && { name: row.name }),
      ...(accepts('sku', row) && { sku: row.sku }),
      ...(accepts('sizePhoto', row) && { photo: row.photo, corners: null }),
    };
  });
  // A new size goes before the one that follows it in the spreadsheet, or else before a larger one.
  listed.forEach((row, at) => {
    if (held[at] || !accepts('added', row)) return;
    const next = listed.slice(at + 1).find((_, later) => held[at + 1 + later]);
    const place = merged.indexOf((next ? pair([next], merged)[0] : nextLarger(row.size, merged))!);
    merged.splice(place < 0 ? merged.length : place, 0, row);
  });
  return merged;
}

/** The library's product with the `accepted` differences, by their ids. */
export function withDifferences(sheet: ProductFacts, held: ProductFacts, accepted: Set<string>): ProductFacts {
  const options = OPTIONS.filter((option) => accepted.has(option)).map((option) => [option, sheet.recipe[option]]);
  return {
    name: accepted.has('name') ? sheet.name : held.name,
    productUrl: accepted.has('productUrl') ? sheet.productUrl : held.productUrl,
    photo: accepted.has('photo') ? sheet.photo : held.photo,
    recipe: {
      ...held.recipe,
      ...(accepted.has('frame') && !sheet.recipe.style && { style: 'framed' }),
      ...(Object.fromEntries(options) as object),
      // They belong to the earlier photo.
      ...(accepted.has('photo') && { corners: null, turn: 0 }),
      sizes: mergeSizes(sheet.recipe.sizes, held.recipe.sizes, accepted),
    },
  };
}

/** What to remember of an import. What this spreadsheet says nothing about stays as an earlier one said it. */
export function importedFacts(sheet: ProductFacts, made: ProductFacts, earlier?: ProductFacts): ProductFacts {
  if (!earlier) return sheet;
  const relisted = pair(sheet.recipe.sizes, earlier.recipe.sizes);
  const kept = pair(made.recipe.sizes, earlier.recipe.sizes);
  const listed = sheet.recipe.sizes.map((size, at) => ({ ...size, photo: size.photo ?? relisted[at]?.photo }));
  const others = earlier.recipe.sizes.filter((size) => kept.includes(size) && !relisted.includes(size));
  return {
    name: sheet.name,
    productUrl: sheet.productUrl ?? earlier.productUrl,
    photo: sheet.photo ?? earlier.photo,
    recipe: { ...earlier.recipe, ...sheet.recipe, sizes: [...listed, ...others].slice(0, MAX_SIZES) },
  };
}
