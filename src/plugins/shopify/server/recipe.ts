// Works out a product's kind, style and sizes from its listing.
import type { Unit } from '../../../contracts/conversion';
import { findSize, formatSize, type Size } from '../../generate/contract/dimensions';
import { FRAMES, type Kind, type Options, type ProductSize } from '../../generate/contract/generation';
import { MAX_NAME_LENGTH } from '../../../contracts/model';
import { fold } from '../../../contracts/text';
import { STORE_CATEGORIES, type StoreCategory } from '../contract/shopify';
import type { ListedVariant, Listing } from './catalogue';

export const KIND_OF: Record<StoreCategory, Kind> = { rugs: 'rug', furniture: 'furniture', wallart: 'wall-art' };

const anyOf = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${fold(words)})(?:e?s|l[ae]r)?(?!\\p{L})`, 'u');

const WORDS: Record<StoreCategory, RegExp> = {
  rugs: anyOf('rug|carpet|kilim|runner|doormat|halı|halısı|yolluk|سجاد|سجادة|بساط'),
  wallart: anyOf('wall.?art|artwork|art|print|poster|canvas|painting|tablo|kanvas|لوحة|لوحات'),
  furniture: anyOf(
    'furniture|sofa|couch|chair|armchair|table|desk|stool|bench|bed|cabinet|sideboard|dresser|wardrobe|bookcase|shelf|' +
      'shelves|ottoman|nightstand|mobilya|koltuk|sandalye|masa|أثاث|كرسي|أريكة|طاولة',
  ),
};

/** The first of Shopify's category, the product type, the tags and the title that names one category and no other. */
export function categoryOf({ category, productType, tags, title }: Listing): StoreCategory | undefined {
  const named = [category, productType, tags.join(), title].map((text) =>
    STORE_CATEGORIES.filter((each) => WORDS[each].test(fold(text))),
  );
  return named.find(({ length }) => length === 1)?.[0];
}

/** A style among the product's options counts only if every variant has it. */
export function wallArtOptions({ productType, tags, title, variants }: Listing): Partial<Options> {
  const shared = variants[0]?.options.filter(({ value }) =>
    variants.every(({ options }) => options.some((other) => other.value === value)),
  );
  const text = fold([productType, ...tags, title, ...(shared ?? []).map(({ value }) => value)].join());
  const frame = FRAMES.find((name) => new RegExp(`\\b${name}[ -]frame|frame: ?${name}\\b`).test(text));
  if (frame || anyOf('framed|çerçeveli').test(text)) return { style: 'framed', frame };
  if (anyOf('canvas|kanvas').test(text)) return { style: 'canvas' };
  return { style: anyOf('poster|print|unframed').test(text) ? 'poster' : 'canvas' };
}

export interface Sizes {
  /** By `sizeKey`, the smallest first. */
  sizes: Map<string, ProductSize>;
  /** Each variant's `sizeKey`, by its id. */
  ofVariant: Map<string, string>;
  /** What could not be read as a size. */
  unread: string[];
}

const SIZE_OPTION = anyOf('size|dimension|format|measurement|ebat|boyut|ölçü|المقاس|مقاس|الحجم|größe|taille|maat');
const UNIT_IN_NAME = /\(?\b(cm|mm|ft|in)(?:ch(?:es)?)?\)?$/i;
const MAX_SKU_LENGTH = 100;

export const sizeKey = ({ width, length, height = 0, shape }: Size): string => [width, length, height, shape].join();

/** From the option that is named for it, else from any option, else from the product's title. */
function sizeOf({ options }: ListedVariant, title: string, unit: Unit): { text: string; size?: Size; option?: string } {
  const read = ({ name, value }: ListedVariant['options'][number]) => ({
    text: value,
    option: name,
    size: findSize(value, (UNIT_IN_NAME.exec(name)?.[1]?.toLowerCase() as Unit | undefined) ?? unit),
  });
  const named = options.find(({ name }) => SIZE_OPTION.test(fold(name)));
  if (named) return read(named);
  const found = options.map(read).find(({ size }) => size);
  if (found) return found;
  const size = findSize(title, unit);
  return { text: size ? formatSize(size) : title, size };
}

/** Leaves out variants that look different from the photo, such as other colours, and sizes that do not `fit`. */
export function sizesOf({ variants, title, photo }: Listing, unit: Unit, fits: (size: Size) => boolean): Sizes {
  const readings = variants.map((variant) => {
    const reading = sizeOf(variant, title, unit);
    const look = variant.options.flatMap(({ name, value }) => (name === reading.option ? [] : value)).join();
    return { ...reading, variant, look };
  });
  const pictured = new Set(
    readings.filter(({ variant }) => photo && variant.image === photo.id).map(({ look }) => look),
  );
  const others = new Set(
    readings.filter(({ variant, look }) => variant.image && !pictured.has(look)).map(({ look }) => look),
  );
  const shown = readings.filter(({ look }) => !pictured.size || !others.has(look));
  const sized = shown.flatMap(({ size, ...reading }) => (size && fits(size) ? [{ ...reading, size }] : []));

  const sizes = new Map<string, ProductSize>();
  const ofVariant = new Map<string, string>();
  const area = ({ size }: { size: Size }): number => size.width * size.length;
  for (const { variant, size, text } of sized.toSorted((a, b) => area(a) - area(b))) {
    const key = sizeKey(size);
    const sku = variant.sku.length <= MAX_SKU_LENGTH ? variant.sku : '';
    if (!sizes.has(key)) sizes.set(key, { size, name: text.slice(0, MAX_NAME_LENGTH).trim(), sku });
    ofVariant.set(variant.id, key);
  }
  return {
    sizes,
    ofVariant,
    unread: [...new Set(shown.filter(({ variant }) => !ofVariant.has(variant.id)).map(({ text }) => text))],
  };
}
