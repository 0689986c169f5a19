import { numberOf } from './text-lines';

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** A whole number of this many digits is exact in a double, so one division rounds it rightly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const MAX_WORD = 400;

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
    const sign = bytes[start] === MINUS ? -1 : 1;
    let at = sign < 0 ? start + 1 : start;
    let whole = 0;
    let digits = 0;
    let point = -1;
    let plain = true;
    for (; at < bytes.length && bytes[at]! > SPACE; at++) {
      const digit = bytes[at]! - ZERO;
      if (digit >= 0 && digit <= 9) {
        whole = whole * 10 + digit;
        digits++;
      } else if (point < 0 && (bytes[at] === POINT || bytes[at] === COMMA)) point = digits;
      else plain = false;
    }
    this.at = at;
    if (plain && digits && digits <= EXACT_DIGITS)
      return (sign * whole) / POWERS_OF_TEN[point < 0 ? 0 : digits - point]!;
    return at - start > MAX_WORD ? NaN : numberOf(bytes.toString('latin1', start, at));
  }

  skipLine(): void {
    const { bytes } = this;
    while (this.at < bytes.length && bytes[this.at] !== LINE_FEED && bytes[this.at] !== RETURN) this.at++;
  }
}
