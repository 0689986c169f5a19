// A COLLADA file as a light tree, whose lists of numbers stay text until they are needed.
import { unescape } from 'node:querystring';
import { checkLimit } from '../../limits';
import { damagedFile, Refusal } from '../../refusal';
import { damageMessages } from '../messages';
import { NumberList } from '../number-list';
import { IS_UNDEFINED, NumberScanner } from '../number-scanner';
import type { Source } from '../source';
import { textBytes } from '../text-bytes';
import { unescaped, XmlStream, type XmlAttributes } from '../xml/xml-stream';
import { colladaMessages } from './messages';

const PIECE_BYTES = 200_000;

export interface Element {
  name: string;
  attributes: XmlAttributes;
  children: Element[];
  /** In pieces, since one list may be hundreds of megabytes. */
  text: string[];
}

export const childrenOf = (element: Element | undefined, name: string): Element[] =>
  element?.children.filter((each) => each.name === name) ?? [];

/** Follows the first child of each name. */
export const child = (element: Element | undefined, ...names: string[]): Element | undefined =>
  names.reduce((parent, name) => parent?.children.find((each) => each.name === name), element);

export function descendants(element: Element | undefined, name: string, found: Element[] = []): Element[] {
  for (const each of element?.children ?? []) {
    if (each.name === name) found.push(each);
    else descendants(each, name, found);
  }
  return found;
}

/** A program's own setting, in any profile of the element's `<extra>`. */
export const extraOf = (element: Element | undefined, name: string): Element | undefined =>
  childrenOf(element, 'extra').flatMap((extra) => descendants(extra, name))[0];

export const inputOf = (list: Element | undefined, semantic: string): Element | undefined =>
  childrenOf(list, 'input').find(({ attributes }) => attributes.semantic === semantic);

export const textOf = (element: Element | undefined): string => element?.text.join('').trim() ?? '';
export const nameOf = ({ attributes }: Element): string => unescaped(attributes.name || attributes.id);

export class ColladaFile {
  readonly root: Element;
  /** The programs that wrote the file. */
  readonly tool: string;
  /** By element name too, since exporters give a material and its image one id. */
  private readonly ids = new Map<string, Element>();

  constructor(readonly source: Source) {
    const { path, name: file } = source;
    const { bytes, textAt } = textBytes(source.bytes);
    if (!/<(\w+:)?COLLADA\b/.test(textAt(0, 100_000))) throw new Refusal(colladaMessages.notCollada({ file }));
    const open: Element[] = [{ name: '', attributes: {}, children: [], text: [] }];
    let records = 0;
    const stream = new XmlStream(path, {
      open: (name, attributes) => {
        checkLimit(path, 'records', ++records);
        const element = { name, attributes, children: [], text: [] };
        if (attributes.id) this.ids.getOrInsert(`${name} ${attributes.id}`, element);
        open.at(-1)!.children.push(element);
        open.push(element);
      },
      close: () => open.pop(),
      text(piece) {
        const element = open.at(-1)!;
        if (!element.children.length) element.text.push(piece);
      },
    });
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      // A space is never a part of another character.
      end = bytes.indexOf(' ', start + PIECE_BYTES) + 1 || bytes.length;
      stream.write(textAt(start, end));
    }
    stream.end();
    this.root = open[0]!.children[0]!;
    this.tool = descendants(child(this.root, 'asset'), 'authoring_tool').map(textOf).join().slice(0, 1000);
  }

  /** The element of this name that a URL or a bare id refers to. */
  find(name: string, reference = ''): Element | undefined {
    const id = reference.trim().replace(/^#/, '');
    return this.ids.get(`${name} ${id}`) ?? this.ids.get(`${name} ${unescape(id)}`);
  }

  /** For data without which a mesh cannot be read. */
  get(name: string, reference: string | undefined, from: Element): Element {
    const found = this.find(name, reference);
    if (found) return found;
    const to = unescaped(reference) || `<${name}>`;
    throw damagedFile(this.source.path, damageMessages.brokenReference({ from: nameOf(from) || `<${from.name}>`, to }));
  }

  numbers(element: Element | undefined): Float64Array {
    const pieces = element?.text ?? [];
    const list = new NumberList(Float64Array, Math.ceil(pieces.reduce((sum, { length }) => sum + length, 0) / 7));
    let carried = '';
    for (const piece of [...pieces, ' ']) {
      const bytes = Buffer.from(carried + piece, 'latin1');
      const scanner = new NumberScanner(bytes);
      carried = '';
      while (scanner.hasNext()) {
        const { at } = scanner;
        const value = scanner.next();
        const isCut = scanner.at === bytes.length;
        const word = (isCut || Number.isNaN(value)) && bytes.toString('latin1', at, Math.min(scanner.at, at + 400));
        if (word && isCut) carried = word;
        else if (!word || IS_UNDEFINED.test(word)) list.push(value);
        else throw damagedFile(this.source.path, damageMessages.notNumber({ word: word.slice(0, 60) }));
      }
    }
    return list.array;
  }

  /** A setting, which some programs wrap in `<float>` and some write as a truth value. */
  number(element: Element | undefined): number | undefined {
    const holder = child(element, 'float') ?? element;
    if (/^(true|false)$/i.test(textOf(holder))) return Number(textOf(holder).length === 4);
    const [value] = this.numbers(holder);
    return Number.isFinite(value) ? value : undefined;
  }
}
