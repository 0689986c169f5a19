import { checkLimit } from '../limits';
import { damagedFile, truncatedFile } from '../refusal';
import { damageMessages } from './messages';
import { blanksAnd, numberAt, numberOf, textBytes, type TextBytes } from './text-bytes';

export { numberOf };

const LF = 10;
const CR = 13;
const HASH = 35;
const BACKSLASH = 92;
/** Between words: also the backslash that continues a line, and the bytes of a no-break space. */
const BLANK = blanksAnd('\\\u00C2\u00A0');

/** Walks the lines of a text format, and their words. It takes any line ends, and lines continued by a backslash. */
export class Lines {
  readonly bytes: Buffer;
  /** The number of the line, from one. */
  line = 0;
  /** Where the current word starts and ends. */
  from = 0;
  to = 0;
  /** Where the line's last word ends. */
  end = 0;
  /** Whether a line break follows. Only the last line may have none. */
  closed = true;
  private start = 0;
  private following = 0;
  private readonly text: TextBytes;

  constructor(
    private readonly path: string,
    file: Uint8Array,
  ) {
    this.text = textBytes(file);
    this.bytes = this.text.bytes;
  }

  get isComment(): boolean {
    return this.bytes[this.start] === HASH;
  }

  /** Whether the file ends on the backslash that promises another line. */
  get isUnfinished(): boolean {
    return !this.isComment && this.continues(this.end);
  }

  /** Moves to the first word of the next line that has any. A comment has no words. */
  next(): boolean {
    const { bytes } = this;
    for (let at = this.following, start = -1; at < bytes.length;) {
      this.line++;
      while (at < bytes.length && BLANK[bytes[at]!] && bytes[at] !== LF && bytes[at] !== CR) at++;
      const own = at;
      if (start < 0) start = at;
      while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
      let end = at;
      while (end > own && bytes[end - 1]! <= 32) end--;
      const closed = at < bytes.length;
      at += bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1;
      if (end === start) {
        start = -1;
        continue;
      }
      checkLimit(this.path, 'lineLength', at - start);
      if (end > own && at < bytes.length && bytes[start] !== HASH && this.continues(end)) continue;
      this.start = this.to = start;
      this.end = end;
      this.closed = closed;
      this.following = at;
      this.word();
      return true;
    }
    return false;
  }

  /** Moves to the line's next word, if there is one before any comment. */
  word(): boolean {
    const { bytes, end } = this;
    let at = this.to;
    while (at < end && BLANK[bytes[at]!]) at++;
    this.from = at;
    while (at < end && !BLANK[bytes[at]!] && bytes[at] !== HASH) at++;
    this.to = at;
    return at > this.from;
  }

  /** Whether the word is this one, which is in lower case. */
  is(word: string): boolean {
    if (this.to - this.from !== word.length) return false;
    for (let at = 0; at < word.length; at++)
      if ((this.bytes[this.from + at]! | 32) !== word.charCodeAt(at)) return false;
    return true;
  }

  /** The word in lower case. */
  keyword(): string {
    return this.text.textAt(this.from, this.to).toLowerCase();
  }

  /** What follows the word, with any comment. */
  rest(): string {
    return this.text
      .textAt(this.to, this.end)
      .replace(/\\[ \t]*(?:\r\n?|\n)[ \t]*/g, ' ')
      .trim();
  }

  /** Reads the next word. It is NaN if that is no number, and undefined if there is none. */
  number(): number | undefined {
    return this.word() ? numberAt(this.bytes, this.from, this.to) : undefined;
  }

  /** Reads the rest of the line into `numbers`, as far as they fit, and counts it. Without three, the file is refused. */
  point(numbers: Float64Array): number {
    let count = 0;
    let valid = true;
    for (; this.word(); count++) {
      const value = numberAt(this.bytes, this.from, this.to);
      valid &&= Number.isFinite(value);
      if (count < numbers.length) numbers[count] = value;
    }
    if (valid && count >= 3) return count;
    if (!this.closed) throw truncatedFile(this.path);
    const text = this.text.textAt(this.start, Math.min(this.end, this.start + 60));
    throw damagedFile(this.path, damageMessages.tooFewNumbers({ line: this.line, text, least: 3 }));
  }

  /** In Japanese and Chinese code pages, a backslash may be the second half of a character. */
  private continues(end: number): boolean {
    return this.bytes[end - 1] === BACKSLASH && !(this.bytes[end - 2]! > 128);
  }
}

/** A line of a text format: its first word in lower case, and the rest. */
export interface Statement {
  keyword: string;
  rest: string;
  line: number;
}

/** The lines of a small file, without its comments. */
export function* statementsOf(path: string, text: string): Generator<Statement> {
  for (const lines = new Lines(path, Buffer.from(text)); lines.next();)
    if (!lines.isComment) yield { keyword: lines.keyword(), rest: lines.rest(), line: lines.line };
}

export function wordsOf({ rest }: Statement): string[] {
  const comment = rest.indexOf('#');
  const text = comment < 0 ? rest : rest.slice(0, comment).trimEnd();
  return text ? text.split(/\s+/) : [];
}
