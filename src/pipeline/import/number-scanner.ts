import { numberAt } from './text-bytes';

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;

/** How programs print the result of a division by zero, such as the normal of a face with no area. */
export const IS_UNDEFINED = /^[-+]?(nan|inf|1[.,]#)/i;

/** Reads numbers between white space, with no string for each. A model can have a hundred million. */
export class NumberScanner {
  constructor(
    private readonly bytes: Buffer,
    public at = 0,
  ) {}

  /** Passes white space, and says whether a word follows. */
  hasNext(): boolean {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at]! <= SPACE) at++;
    this.at = at;
    return at < bytes.length;
  }

  /** Call it after `hasNext`. A word that is no number gives NaN. */
  next(): number {
    const { bytes, at: start } = this;
    let at = start;
    while (at < bytes.length && bytes[at]! > SPACE) at++;
    this.at = at;
    return numberAt(bytes, start, at);
  }

  skipLine(): void {
    const { bytes } = this;
    while (this.at < bytes.length && bytes[this.at] !== LINE_FEED && bytes[this.at] !== RETURN) this.at++;
  }
}
