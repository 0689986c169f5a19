// Reads one product's rows, and collects their faults.
import { csvMessages } from '../../../../contracts/csv/messages';
import { unitNamed } from '../../../../contracts/length';
import { foldCase } from '../../../../contracts/letter-case';
import type { Message } from '../../../../contracts/message';
import { skuProblem } from '../../../../contracts/reformatted';
import { isErrorValue } from '../../../../contracts/table';
import { fold } from '../../../../contracts/text';
import { variantNameOf } from '../dimensions';
import { definedFields, FRAMES, MAX_SIZES, SHAPES, type Kind, type Options, type ProductSize } from '../generation';
import { sizeMessages } from '../messages';
import type { PhotoColumn } from './meanings';
import { photoTableMessages as messages } from './messages';
import { guessType, RECIPES, type MadeType } from './product-types';
import type { SizedRow } from './size-rows';

export const MAX_SKU_LENGTH = 100;

export interface TableFault extends Message {
  row: number;
}

const YES_OR_NO: [RegExp, boolean][] = [
  [/^(yes|y|true|1|x|evet|dogru|wahr|نعم)$/, true],
  [/^(no|n|false|0|none|hayir|yanlis|falsch|لا)$/, false],
];
const NO_FRAME = /^(?:no|none|no frame|unframed|print only|without frame|cercevesiz|yok|بدون اطار)$/;
const OTHER_WORDS: Record<string, string> = {
  rectangle: 'rectangular|square|dikdortgen|kare|مستطيل|مربع',
  runner: 'yolluk',
  round: 'circle|circular|yuvarlak|دايري',
  oval: 'بيضاوي',
  black: 'siyah|اسود',
  white: 'beyaz|ابيض',
  oak: 'mese|بلوط',
  walnut: 'ceviz|جوز',
  gold: 'altin|ذهبي',
  silver: 'gumus|فضي',
};

function among<T extends string>(choices: readonly T[]): (text: string) => T | undefined {
  const words = choices.map(
    (choice) => new RegExp(`(?<!\\p{L})(?:${choice}|${OTHER_WORDS[choice] ?? choice})(?!\\p{L})`, 'u'),
  );
  return (text) => choices.find((_, at) => words[at]!.test(fold(text)));
}
const shapeIn = among(SHAPES);
const frameIn = among(FRAMES);

export function styleIn(text: string): Options['style'] | undefined {
  const type = guessType(text);
  return type && type !== 'skip' ? RECIPES[type].style : undefined;
}

export class ProductReader {
  readonly faults: TableFault[] = [];

  constructor(
    private readonly rows: SizedRow[],
    private readonly typed: boolean,
  ) {
    for (const { row, cells } of rows)
      for (const cell of Object.values(cells).filter(isErrorValue)) this.fault(row, csvMessages.errorValue({ cell }));
  }

  fault(row: number, message: Message): undefined {
    this.faults.push({ ...message, row });
  }

  /** The value of a column that applies to the whole product, so its rows must agree. */
  shared<T>(
    column: PhotoColumn,
    read: (text: string) => T | undefined,
    invalid = messages.unknownChoice,
  ): T | undefined {
    let first: T | undefined;
    for (const { row, cells } of this.rows.filter((each) => each.cells[column])) {
      const text = cells[column];
      const value = read(text) ?? this.fault(row, invalid({ text }));
      if (value !== undefined && (first ??= value) !== value) this.fault(row, messages.rowsDiffer({ text }));
    }
    return first;
  }

  /** Only those that the table gives. With `colourIsFrame`, one photo stands for several colours, so it shows none of them. */
  options(kind: Kind | undefined, types: MadeType[], colourIsFrame: boolean): Partial<Options> {
    const ofTypes = types.map((type) => RECIPES[type]);
    if (kind === 'furniture') return {};
    if (kind === 'rug') {
      // Sizes of one rug may be listed under Rugs, Runners and Round Rugs.
      const shapes = new Set(ofTypes.map(({ shape }) => shape));
      return definedFields({
        shape: this.option('shape', shapeIn) ?? (shapes.size === 1 ? [...shapes][0] : undefined),
      });
    }
    const usual = ofTypes.find(({ style }) => style)?.style;
    const stated = this.option('style', styleIn);
    const chosen = this.option('frame', (text) => (NO_FRAME.test(fold(text)) ? 'none' : frameIn(text)));
    const byColour = colourIsFrame && (stated ?? usual) === 'framed' ? frameIn(this.rows[0]!.cells.colour) : undefined;
    const frame = chosen === 'none' ? undefined : (chosen ?? byColour);
    const unframed = chosen === 'none' && usual !== 'canvas' ? 'poster' : undefined;
    return definedFields({
      style: stated ?? unframed ?? (frame && usual === 'poster' ? 'framed' : usual),
      frame,
      mat: this.option('mat', (text) => YES_OR_NO.find(([words]) => words.test(fold(text)))?.[1]),
    });
  }

  /** `own` has each row's own photo. */
  sizes(kind: Kind | undefined, own: (string | undefined)[], rowBySku: Map<string, number>): ProductSize[] {
    const sizes = this.rows.flatMap(({ row, cells, sku, written }, at) => {
      if (cells.unit && !unitNamed(cells.unit.toLowerCase()))
        this.fault(row, messages.unknownChoice({ text: cells.unit }));
      if (!written.length) this.fault(row, messages.noSize());
      if (sku && written.length > 1) this.fault(row, messages.skuForSeveralSizes());
      if (sku.length > MAX_SKU_LENGTH) this.fault(row, messages.tooLong({ text: sku.slice(0, 20) }));
      const first = rowBySku.get(foldCase(sku));
      const problem = first ? messages.skuInRow({ text: sku, first }) : skuProblem(sku, this.typed);
      if (problem) this.fault(row, problem);
      if (sku && !first) rowBySku.set(foldCase(sku), row);
      return written.flatMap(({ text, reading: { size, problem: unread } }) => {
        if (unread) this.fault(row, unread);
        else if (kind === 'furniture' && !size.height) this.fault(row, sizeMessages.needsHeight());
        return size
          ? [definedFields({ size, name: variantNameOf(text, size), sku: sku || undefined, photo: own[at] })]
          : [];
      });
    });
    if (sizes.length > MAX_SIZES) this.fault(this.rows[0]!.row, messages.tooManySizes({ limit: MAX_SIZES }));
    return sizes;
  }

  /** A store's options are in its own words, such as the style "Abstract", and those that mean nothing here are passed over. */
  private option<T>(column: PhotoColumn, read: (text: string) => T | undefined): T | undefined {
    const { cells, ofStore } = this.rows[0]!;
    return ofStore ? read(cells[column]) : this.shared(column, read);
  }
}
