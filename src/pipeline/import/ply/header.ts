import { baseName } from '../../../contracts/files';
import { damagedFile, Refusal, truncatedFile } from '../../refusal';
import { modelText } from '../model-text';
import { statementsOf, wordsOf } from '../text-lines';
import { plyMessages } from './messages';

export const SIZES = {
  int8: 1,
  uint8: 1,
  int16: 2,
  uint16: 2,
  int32: 4,
  uint32: 4,
  int64: 8,
  uint64: 8,
  float16: 2,
  float32: 4,
  float64: 8,
};
export type Type = keyof typeof SIZES;

const TYPES = new Map<string | undefined, Type>([
  ...Object.keys(SIZES).map((type) => [type, type] as [string, Type]),
  ['char', 'int8'],
  ['uchar', 'uint8'],
  ['short', 'int16'],
  ['ushort', 'uint16'],
  ['int', 'int32'],
  ['uint', 'uint32'],
  ['float', 'float32'],
  ['double', 'float64'],
]);
const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;
const MAX_HEADER_BYTES = 200_000;

export interface Property {
  name: string;
  type: Type;
  /** The type of a list's length. */
  lengthType?: Type;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

export interface Header {
  encoding: (typeof ENCODINGS)[number];
  elements: Element[];
  textures: string[];
  fromBlender: boolean;
  /** Where the data starts. */
  end: number;
}

function propertyOf(words: string[]): Property | undefined {
  const isList = words[0] === 'list';
  const [type, name] = words.slice(isList ? 2 : 0);
  const lengthType = isList ? TYPES.get(words[1]) : undefined;
  return name && TYPES.has(type) && isList === !!lengthType ? { name, type: TYPES.get(type)!, lengthType } : undefined;
}

export function readHeader(path: string, bytes: Buffer): Header {
  const start = bytes.toString('latin1', 0, MAX_HEADER_BYTES);
  const first = /^(?:ï»¿)?\s*ply[ \t]*(\r\n|\r|\n|$)/i.exec(start);
  if (!first) throw new Refusal(plyMessages.notPly({ file: baseName(path) }));
  // Binary data may start with a line feed, so it belongs to a lone return only if the first line has both.
  const last = (first[1] === '\r' ? /\r[ \t]*end_header[ \t]*(\r|$)/i : /\n[ \t]*end_header[ \t]*(\r?\n|$)/i).exec(
    start,
  );
  if (!last && bytes.length <= MAX_HEADER_BYTES) throw truncatedFile(path);
  if (!last) throw new Refusal(plyMessages.notPly({ file: baseName(path) }));

  let encoding: Header['encoding'] | undefined;
  const elements: Element[] = [];
  const textures: string[] = [];
  let fromBlender = false;
  // A comment may end in a folder's backslash, which continues no line here.
  const text = modelText(bytes.subarray(0, last.index)).replace(/\\(?=[ \t]*[\r\n])/g, '/');
  for (const statement of statementsOf(path, text)) {
    const { keyword, rest, line } = statement;
    const words = wordsOf(statement).map((word) => word.toLowerCase());
    const unreadable = (): never => {
      throw damagedFile(path, plyMessages.headerLine({ line, text: `${keyword} ${rest}`.slice(0, 60) }));
    };
    // Old files have remarks with no keyword, but a garbled property would shift all the data.
    if (/.(element|property)/.test(keyword)) unreadable();
    if (keyword === 'comment' && words.includes('blender')) fromBlender = true;
    if (keyword === 'format') encoding = ENCODINGS.find((each) => each === words[0]) ?? unreadable();
    if (keyword === 'comment' && words[0] === 'texturefile')
      textures.push(rest.replace(/^\S+\s*/, '').replace(/^"(.*)"$/, '$1'));
    if (keyword === 'element')
      elements.push({
        name: words[0]!,
        count: /^\d+$/.test(words[1] ?? '') ? Number(words[1]) : unreadable(),
        properties: [],
      });
    if (keyword === 'property') (elements.at(-1) ?? unreadable()).properties.push(propertyOf(words) ?? unreadable());
  }
  if (!encoding) throw new Refusal(plyMessages.notPly({ file: baseName(path) }));
  return { encoding, elements, textures, fromBlender, end: last.index + last[0].length };
}
