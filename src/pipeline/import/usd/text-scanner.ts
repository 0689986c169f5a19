// The words, strings and numbers of a text layer. It works on bytes, since a file may be longer than a string can be.
import { damagedFile, truncatedFile, type Refusal } from '../../refusal';
import { modelText } from '../model-text';
import { byteOf, numberAt } from '../text-bytes';
import type { Budget } from './budget';
import { usdMessages } from './messages';

const tableOf = (characters: string): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, code) => Number(characters.includes(String.fromCodePoint(code))));

const SPACE = tableOf(' \t\r\n;');
const ENDS_WORD = tableOf(' \t\r\n;()[]{}=,"\'@<>#/');
const OPENS = tableOf('([{');
const CLOSES = tableOf(')]}');
const QUOTES = tableOf('"\'@<');
const NEWLINE = byteOf('\n');
const HASH = byteOf('#');
const SLASH = byteOf('/');
const STAR = byteOf('*');
const BACKSLASH = byteOf('\\');
const COMMA = byteOf(',');
const RETURN = byteOf('\r');
const AT = byteOf('@');
const OPEN_TUPLE = byteOf('(');
const CLOSE_TUPLE = byteOf(')');
const NAMED_NUMBERS = new Map(Object.entries({ true: 1, false: 0, inf: Infinity, '-inf': -Infinity, nan: NaN }));

export class Scanner {
  constructor(
    readonly file: { path: string; bytes: Buffer; budget: Budget },
    public at = 0,
  ) {}

  error(): Refusal {
    const { path, bytes } = this.file;
    if (this.at >= bytes.length) return truncatedFile(path);
    let line = 1;
    for (let at = 0; at < this.at; at++) if (bytes[at] === NEWLINE) line++;
    return damagedFile(path, usdMessages.syntax({ line }));
  }

  /** The next character after spaces and comments, or nothing at the end. */
  peek(): string {
    const { bytes } = this.file;
    while (this.at < bytes.length) {
      if (SPACE[bytes[this.at]!]) this.at++;
      else if (!this.skipComment()) return String.fromCodePoint(bytes[this.at]!);
    }
    return '';
  }

  take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  expect(character: string): void {
    if (!this.take(character)) throw this.error();
  }

  word(): string {
    this.peek();
    const start = this.at;
    this.skipWord();
    return this.slice(start, this.at).toString();
  }

  isQuote(): boolean {
    return this.peek() !== '' && QUOTES[this.file.bytes[this.at]!] === 1;
  }

  /** A "string", an @asset path@ or a <prim path>. */
  quoted(): string {
    if (!this.isQuote()) throw this.error();
    const isString = '"\''.includes(this.peek());
    const text = modelText(this.slice(...this.skipQuoted()));
    return isString ? text.replace(/\\(["'\\])/g, '$1') : text;
  }

  /** The time code before a sample, and its colon. */
  time(): number {
    this.peek();
    const end = this.file.bytes.indexOf(':', this.at);
    const time = end < 0 ? NaN : Number(this.slice(this.at, end).toString());
    if (!Number.isFinite(time)) throw this.error();
    this.at = end + 1;
    return time;
  }

  /** Passes over one value of any kind. Returns how many commas it holds, which bounds the count of its numbers. */
  skipValue(): number {
    const { bytes } = this.file;
    if (this.isQuote()) this.skipQuoted();
    else if (!OPENS[bytes[this.at]!]) this.skipWord();
    else return this.skipBrackets();
    return 0;
  }

  /** Fills `values` with the numbers from here to `end`, and returns their count. They come in tuples of `width`. */
  numbers(end: number, values: Record<number, number>, room: number, width: number): number {
    const { bytes } = this.file;
    let count = 0;
    let tupleStart = -1;
    while (this.at < end) {
      const byte = bytes[this.at]!;
      if (!ENDS_WORD[byte]) {
        if (count === room) throw this.error();
        values[count++] = this.number();
      } else if (!this.skipComment()) {
        // One number more or less would shift all that follow.
        if (byte === CLOSE_TUPLE && tupleStart >= 0 && count - tupleStart !== width) throw this.error();
        if (byte === OPEN_TUPLE || byte === CLOSE_TUPLE) tupleStart = byte === OPEN_TUPLE ? count : -1;
        this.at++;
      }
    }
    return count;
  }

  private number(): number {
    const start = this.at;
    this.skipWord();
    const value = numberAt(this.file.bytes, start, this.at);
    if (!Number.isNaN(value)) return value;
    const named = NAMED_NUMBERS.get(this.slice(start, this.at).toString().toLowerCase());
    if (named === undefined) throw this.error();
    return named;
  }

  private slice(start: number, end: number): Buffer {
    this.file.budget.check('lineLength', end - start);
    return this.file.bytes.subarray(start, end);
  }

  private skipWord(): void {
    const { bytes } = this.file;
    const start = this.at;
    while (this.at < bytes.length && !ENDS_WORD[bytes[this.at]!]) this.at++;
    if (this.at === start) throw this.error();
  }

  private skipComment(): boolean {
    const { bytes } = this.file;
    const first = bytes[this.at];
    if (first !== HASH && first !== SLASH) return false;
    const second = bytes[this.at + 1];
    if (first === SLASH && second !== SLASH && second !== STAR) return false;
    if (first === SLASH && second === STAR) {
      const end = bytes.indexOf('*/', this.at + 2);
      if (end < 0) throw truncatedFile(this.file.path);
      this.at = end + 2;
    } else while (this.at < bytes.length && bytes[this.at] !== NEWLINE && bytes[this.at] !== RETURN) this.at++;
    return true;
  }

  /** Returns where the text between the quotes starts and ends. */
  private skipQuoted(): [number, number] {
    const { bytes } = this.file;
    const opening = bytes[this.at]!;
    const closing = opening === byteOf('<') ? byteOf('>') : opening;
    const isTriple = (at: number): boolean => bytes[at + 1] === closing && bytes[at + 2] === closing;
    const width = isTriple(this.at) ? 3 : 1;
    // An asset path escapes only its own closing mark, so that it can hold a Windows path.
    const escapes = (at: number): boolean => opening !== AT || (width === 3 && bytes[at] === AT && isTriple(at));
    const start = this.at + width;
    for (this.at = start; bytes[this.at] !== closing || (width === 3 && !isTriple(this.at)); this.at++) {
      if (this.at >= bytes.length) throw this.error();
      if (bytes[this.at] === BACKSLASH && escapes(this.at + 1)) this.at++;
    }
    return [start, (this.at += width) - width];
  }

  private skipBrackets(): number {
    const { bytes } = this.file;
    let commas = 0;
    let depth = 0;
    do {
      if (this.at >= bytes.length) throw this.error();
      const byte = bytes[this.at]!;
      if (!ENDS_WORD[byte]) this.at++;
      else if (QUOTES[byte]) this.skipQuoted();
      else if (!this.skipComment()) {
        depth += OPENS[byte]! - CLOSES[byte]!;
        if (byte === COMMA) commas++;
        this.at++;
      }
    } while (depth);
    return commas;
  }
}
