// Which rows are one product.
import { fold } from '../../../../contracts/text';
import { formatSize } from '../dimensions';
import { bestOf, matchPhotos, type Claimant } from './match-photos';
import { pathKey } from './named-photos';
import type { SizedRow } from './size-rows';
import { keyOf } from './tokens';
import type { Row } from './vocabulary';

const TOTAL = /^(?:grand |sub ?|genel |ara )?(?:totals?|toplam|المجموع|الاجمالي):?$/;

const hasSize = ({ cells }: Row): boolean => Boolean(cells.size || cells.width || cells.length);

export const isTotal = (row: Row): boolean =>
  !hasSize(row) && [row.cells.name, row.cells.sku].some((cell) => TOTAL.test(fold(cell)));

/** A heading or a note between products, which is listed with its faults and spoils none of them. */
const isNote = (row: Row): boolean => !hasSize(row) && !row.cells.name && !/\d/.test(row.cells.sku);

/** A row without a name continues the product above it, unless it has another photo. What it leaves blank is as above. */
export function fillDown(rows: Row[]): Row[] {
  let above: Row['cells'] | undefined;
  return rows.map((row) => {
    if (isNote(row)) return row;
    const { name, photo, colour, kind } = row.cells;
    const isSame = (cell: string, other: string, key: (text: string) => string): boolean =>
      !cell || key(cell) === key(other);
    if (
      row.ofStore ||
      !(above?.name || above?.photo) ||
      !isSame(name, above.name, fold) ||
      (!name && !isSame(photo, above.photo, pathKey))
    ) {
      above = row.cells;
      return row;
    }
    const sameColour = isSame(colour, above.colour, fold);
    above = {
      ...row.cells,
      name: name || above.name,
      kind: kind || above.kind,
      colour: colour || above.colour,
      photo: photo || (sameColour ? above.photo : ''),
    };
    return { ...row, cells: above };
  });
}

export function groupBy<T>(items: T[], keyFor: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyFor(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** What tells a product from others of its name. */
export const choicesOf = ({ cells, ofStore }: Row): string[] =>
  [...new Set([cells.colour, ...(ofStore?.choices ?? [])])].filter(Boolean);

/** The same for all colours of a product. */
export function designOf({ row, cells, stem, ofStore }: SizedRow): string {
  if (ofStore) return ofStore.product;
  if (cells.name) return fold(cells.name);
  return cells.photo ? pathKey(cells.photo) : `\n${keyOf(stem.tokens) || row}`;
}

const familyOf = (row: SizedRow): string => [designOf(row), ...choicesOf(row).map(fold)].join('\n');

export const claimantOf = (rows: SizedRow[], sharing?: string): Claimant => ({
  name: rows[0]!.cells.name,
  details: choicesOf(rows[0]!).join(' '),
  rows,
  sharing,
});

const sizesOf = (rows: SizedRow[]): string[] =>
  rows.flatMap(({ written }) => written.map(({ text, reading }) => (reading.size ? formatSize(reading.size) : text)));

/** Rows that are surely one product: those of a stem, or else of a photo. */
function clusterKey({ row, cells, stem, sku, ofStore }: SizedRow): string {
  if (ofStore) return '';
  if (stem.isSure) return `stem ${keyOf(stem.tokens)}`;
  if (cells.photo) return `photo ${pathKey(cells.photo)}`;
  return sku ? `row ${row}` : '';
}

interface Cluster {
  rows: SizedRow[];
  photo: string;
  sizes: Set<string>;
}

function belongTogether(product: Cluster, cluster: Cluster): boolean {
  const first = product.rows[0]!;
  const next = cluster.rows[0]!;
  const isNamed = Boolean(first.cells.photo && next.cells.photo);
  if (isNamed && product.photo === cluster.photo) return true;
  // No product has a size twice.
  if ([...cluster.sizes].some((size) => product.sizes.has(size))) return false;
  if (product.photo && cluster.photo) return product.photo === cluster.photo;
  return !(first.stem.isSure && next.stem.isSure);
}

/** How many products of one name a further row is compared with. */
const MAX_NAMESAKES = 50;

/** Rows of one name and colour are one product, unless their SKUs and their photos both differ. */
export function productsIn(rows: SizedRow[], photos: readonly string[]): SizedRow[][] {
  const clusters = groupBy(rows, (row) => `${familyOf(row)}\n${clusterKey(row)}`).flatMap((own) => {
    // Serial numbers may happen to look like sizes, as PER-160 and PER-230 of two rugs do.
    const isChance = own[0]!.stem.isSure && !own[0]!.ofStore && new Set(sizesOf(own)).size < sizesOf(own).length;
    return isChance ? groupBy(own, ({ sku }) => sku) : [own];
  });
  const fits = matchPhotos(
    clusters.map((own) => claimantOf(own, designOf(own[0]!))),
    photos,
  );
  const described = clusters.map((own, at): Cluster => {
    const {
      cells: { photo },
      stem,
    } = own[0]!;
    // LUNA.jpg does not make one product of LUNA-IVY and LUNA-GRY.
    const found = bestOf(fits[at]!)
      .filter(({ isWhole }) => isWhole || !stem.isSure)
      .map(({ path }) => path);
    return { rows: own, photo: photo ? pathKey(photo) : found.join('\n'), sizes: new Set(sizesOf(own)) };
  });
  return groupBy(described, (cluster) => familyOf(cluster.rows[0]!))
    .flatMap((family) => {
      const products: Cluster[] = [];
      for (const cluster of family) {
        const product = products.slice(-MAX_NAMESAKES).findLast((each) => belongTogether(each, cluster));
        if (!product) {
          products.push(cluster);
          continue;
        }
        product.rows.push(...cluster.rows);
        product.photo ||= cluster.photo;
        for (const size of cluster.sizes) product.sizes.add(size);
      }
      return products.map((product) => product.rows.toSorted((a, b) => a.row - b.row));
    })
    .toSorted((a, b) => a[0]!.row - b[0]!.row);
}
