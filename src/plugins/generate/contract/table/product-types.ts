// What a shop's categories stand for: "Round Rugs", "Prints", "Home > Decor > Rugs".
import { MAX_MAPPING_KEY, type Mapping, type ValueReading } from '../../../../contracts/mapping';
import { fold } from '../../../../contracts/text';
import type { Kind, Options } from '../generation';
import { PRODUCT_TYPES, type ProductType } from './meanings';

export type MadeType = Exclude<ProductType, 'skip'>;

export const RECIPES: Record<MadeType, { kind: Kind } & Partial<Pick<Options, 'shape' | 'style'>>> = {
  rug: { kind: 'rug' },
  runner: { kind: 'rug', shape: 'runner' },
  'round-rug': { kind: 'rug', shape: 'round' },
  'oval-rug': { kind: 'rug', shape: 'oval' },
  'wall-art': { kind: 'wall-art' },
  canvas: { kind: 'wall-art', style: 'canvas' },
  poster: { kind: 'wall-art', style: 'poster' },
  framed: { kind: 'wall-art', style: 'framed' },
  furniture: { kind: 'furniture' },
};

/** For folded text. Arabic joins its article to the word. */
const words = (pattern: string): RegExp => new RegExp(`(?<!\\p{L})(?:ال)?(?:${pattern})(?!\\p{L})`, 'u');

const OTHER_GOODS = words(
  'underlays?|pads?|grippers?|cleaners?|cleaning|care|samples?|swatch(?:es)?|gift ?cards?|vouchers?|cushions?|pillows?|' +
    'throws?|blankets?|curtains?|bags?|totes?|mugs?|candles?|table runners?|(?:picture|photo|poster) frames?|hangers?|' +
    'yastik(?:lar)?|kirlent(?:ler)?|kaydirmaz|وسائد|وسايد|وسادة',
);
const RUG = words(
  '(?:area)?rugs?|carpets?|(?:door|bath) ?mats?|hali(?:lar)?i?|halisi|paspas|سجاد|سجادة|سجاجيد|بساط|teppiche?|tapis|alfombras?',
);
const KILIM = words('kilims?|kilimler|dhurries?|كليم');
const RUNNER = words('runners?|yolluk(?:lar)?|ممر|ممرات|مشاية|مشايات|laufer');
const ROUND = words('round|circle|circular|yuvarlak|دايري|دايرية|rund');
const OVAL = words('oval|بيضاوي|بيضاوية');
const ART = words('(?:wall ?)?art|artworks?|paintings?|pictures?|tablo(?:lar)?(?:su)?|لوحة|لوحات|wandbilder');
const FRAMED = words('framed|cerceveli|موطرة?|باطار|gerahmte?');
const CANVAS = words('canvas(?:es)?|kanvas|tuval|كانفاس|كانفس|leinwand');
const POSTER = words(
  'posters?|posterler|prints?|unframed|giclee|afis(?:ler)?|baski(?:lar)?|ملصق|ملصقات|بوستر|بوسترات|مطبوعات|kunstdrucke?',
);
const FURNITURE = words(
  'furniture|sofas?|(?:arm)?chairs?|tables?|stools?|bench(?:es)?|desks?|sideboards?|mobilya(?:lar)?|koltuk(?:lar)?|sandalye(?:ler)?|masa(?:lar)?|اثاث',
);

function rugType(text: string): ProductType {
  const shapes = (
    [
      ['runner', RUNNER],
      ['round-rug', ROUND],
      ['oval-rug', OVAL],
    ] as const
  ).filter(([, word]) => word.test(text));
  // "Rugs & Runners" holds both.
  return shapes.length === 1 && !/&|\/| and | ve /.test(text) ? shapes[0]![0] : 'rug';
}

function artType(text: string): ProductType | undefined {
  if (FRAMED.test(text)) return 'framed';
  if (CANVAS.test(text)) return 'canvas';
  if (POSTER.test(text)) return 'poster';
  return ART.test(text) ? 'wall-art' : undefined;
}

function typeOfWords(text: string): ProductType | undefined {
  if (OTHER_GOODS.test(text)) return 'skip';
  if (RUG.test(text) || RUNNER.test(text)) return rugType(text);
  if (FURNITURE.test(text) && !artType(text)) return 'furniture';
  return artType(text) ?? (KILIM.test(text) ? rugType(text) : undefined);
}

const isPlain = (type: ProductType): boolean => type === 'rug' || type === 'wall-art';
const kindOf = (type: ProductType): string => (type === 'skip' ? type : RECIPES[type].kind);

/** The last step of a path that says something decides, and the steps after it may give a rug its shape. */
function typeOfPath(path: string): ProductType | undefined {
  const steps = path.split(/[>»›]/);
  const at = steps.findLastIndex(typeOfWords);
  const type = typeOfWords(steps[at] ?? '');
  return type === 'rug' ? rugType(steps.slice(at).join(' ')) : type;
}

/** What several types have in common, if they are of one kind. */
function commonType(types: ProductType[]): ProductType | undefined {
  if (new Set(types.map(kindOf)).size !== 1) return undefined;
  const particular = new Set(types.filter((type) => !isPlain(type)));
  return particular.size === 1 ? [...particular][0] : (kindOf(types[0]!) as ProductType);
}

/** Of a category, a path of them, a list of such paths, or a product's name. */
export function guessType(value: string): ProductType | undefined {
  const text = fold(value.slice(0, 1000))
    .replaceAll('_', ' ')
    // One step in Shopify's and Google's taxonomy, for all that hangs on a wall.
    .replace(/posters, prints,? (?:&|and) visual artwork/, 'art');
  return commonType(text.split(/[,;|،]/).flatMap((path) => typeOfPath(path) ?? []));
}

export const valueKey = (value: string): string =>
  fold(value)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .slice(-MAX_MAPPING_KEY)
    .trim();

/** Each distinct kind among the rows. One that says nothing, such as "Vintage", goes by its products' names if they agree. */
export function readValues(rows: { kind: string; name: string }[], answers: Mapping['values'] = {}): ValueReading[] {
  const answered = new Map(Object.entries(answers).map(([value, type]) => [valueKey(value), type]));
  const byValue = new Map<string, typeof rows>();
  for (const row of rows.filter(({ kind }) => kind))
    if (!byValue.get(valueKey(row.kind))?.push(row)) byValue.set(valueKey(row.kind), [row]);
  return [...byValue].map(([key, own]) => {
    const value = own[0]!.kind;
    const stated = PRODUCT_TYPES.find((type) => type === answered.get(key));
    const byNames = (): ProductType | undefined => {
      const kinds = new Set(
        own
          .filter(({ name }) => name)
          .map(({ name }) => guessType(name))
          .map((type) => type && kindOf(type)),
      );
      return kinds.size === 1 ? ([...kinds][0] as ProductType | undefined) : undefined;
    };
    const meaning = stated ?? guessType(value) ?? byNames();
    return { key, value, rows: own.length, meaning, guessed: Boolean(meaning && !stated) };
  });
}
