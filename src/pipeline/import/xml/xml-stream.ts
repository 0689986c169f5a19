// XML as events, since a DOM of a model's every vertex would take gigabytes. No DTD is read and no entity is fetched.
import { decode, Parser } from 'saxen';
import { checkLimit } from '../../limits';
import { damagedFile, truncatedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { xmlMessages } from './messages';

/** Values still have their entities. Pass those that are not numbers through `unescaped`. */
export type XmlAttributes = Record<string, string | undefined>;

export interface XmlListener {
  /** Names come without their prefix. */
  open(name: string, attributes: XmlAttributes): void;
  close?(name: string): void;
  /** A long text comes in several pieces. */
  text?(piece: string): void;
}

const PIECE = 1 << 18;
const MAX_DEPTH = 500;
/** The parser holds a text back until the next tag, and copies it with each write. This makes it let go. */
const FLUSH = '<?flush?>';

export const unescaped = (value = ''): string => decode(value);

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export class XmlStream {
  private readonly parser = new Parser();
  private depth = 0;
  private last = '';
  /** Characters written since the last event. */
  private held = 0;

  constructor(
    private readonly path: string,
    listener: XmlListener,
  ) {
    const malformed = (): never => {
      throw damagedFile(path, xmlMessages.malformed({ element: this.last.slice(0, 60) }));
    };
    this.parser
      .on('openTag', (name, attributes) => {
        this.held = 0;
        this.last = name;
        if (++this.depth > MAX_DEPTH) throw damagedFile(path, damageMessages.recordDepth());
        listener.open(localName(name), attributes());
      })
      .on('closeTag', (name) => {
        this.depth--;
        listener.close?.(localName(name));
      })
      .on('text', (piece) => {
        this.held = 0;
        listener.text?.(decode(piece));
      })
      .on('cdata', (text) => listener.text?.(text.replaceAll(FLUSH, '')))
      .on('question', () => (this.held = 0))
      .on('comment', () => (this.held = 0))
      .on('error', malformed);
  }

  write(text: string): void {
    for (let at = 0; at < text.length; at += PIECE) {
      const piece = text.slice(at, at + PIECE);
      checkLimit(this.path, 'lineLength', (this.held += piece.length));
      this.parser.write(piece.length > 10_000 && !/[<>]/.test(piece) ? piece + FLUSH : piece);
    }
  }

  end(): void {
    if (this.depth || !this.last) throw truncatedFile(this.path);
  }
}
