import { z } from 'zod';
import { explain } from './issues';
import { foldCase } from './letter-case';
import { MessageError, toMessage } from './message';
import { textMessages, validationMessages } from './messages';

/** One line of a user's text. Control characters are refused: PostgreSQL cannot store NUL, and no name needs one. */
export function line(maxLength: number): z.ZodString {
  return (
    z
      .string()
      .trim()
      // Patterns that follow may take time by the square of the length, so a longer text must not reach them.
      .max(maxLength, { abort: true })
      .regex(/^\P{Cc}*$/u, explain(validationMessages.oneLine))
  );
}

/** Takes `#rrggbb` or `rrggbb`, and gives the specification's form: lower case, without the `#`. */
export const colourSchema = z
  .string()
  .regex(/^#?[0-9a-fA-F]{6}$/, explain(validationMessages.colour))
  .overwrite((hex) => hex.replace('#', '').toLowerCase())
  .meta({ format: 'colour' });

const withoutMarks = (text: string): string => text.replace(/\p{M}/gu, '');

/** Text as search compares it: as `foldCase` does, and without accents. */
export function fold(text: string): string {
  // Normalising sorts a run of marks, in time by the square of its length, so those that stand alone go first.
  return foldCase(withoutMarks(withoutMarks(text).normalize('NFKD'))).normalize('NFD');
}

/** The code pages that spreadsheets and 3D programs write in place of Unicode. Bytes cannot tell which it is. */
export const CODE_PAGES = [
  'windows-1252',
  'windows-1254',
  'windows-1256',
  'windows-1250',
  'windows-1251',
  'windows-1253',
  'windows-1255',
  'macintosh',
  'shift_jis',
  'gbk',
  'euc-kr',
] as const;

/** Any label that `TextDecoder` knows. */
export const encodingSchema = z
  .string()
  .max(40)
  .refine((label) => {
    try {
      return Boolean(new TextDecoder(label));
    } catch {
      return false;
    }
  }, explain(textMessages.unknownEncoding));

const MARKS: [number[], string][] = [
  [[0xef, 0xbb, 0xbf], 'utf-8'],
  [[0xff, 0xfe], 'utf-16le'],
  [[0xfe, 0xff], 'utf-16be'],
];

/**
 * Text in a known encoding: Unicode, unless another is named. A byte order mark always wins, since it says for sure.
 * Throws a `MessageError` for bytes that are no text in that encoding.
 */
export function decodeText(bytes: Uint8Array, named = 'utf-8'): string {
  const encoding = MARKS.find(([mark]) => mark.every((byte, at) => bytes[at] === byte))?.[1] ?? named;
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    throw new MessageError(
      encoding.startsWith('utf-') ? textMessages.notUnicode() : textMessages.notInEncoding({ encoding }),
    );
  }
}

/** Whether `decodeText` failed, so that naming another encoding may help. */
export const needsEncoding = (error: unknown): boolean => toMessage(error).code.startsWith('encoding.');

const SAMPLES = 12;
/** How many characters a sample reaches to either side. */
const REACH = 25;
const CELL_END = /[\r\n\t,;"]/;

/** The cells of a CSV file in which each letter beyond ASCII first occurs. Code pages agree on some, such as ü. */
export function samplesOf(bytes: Uint8Array, encoding: string): string[] {
  const text = new TextDecoder(encoding).decode(bytes, { stream: true });
  const seen = new Set<string>();
  const samples: string[] = [];
  for (const { 0: letter, index } of text.matchAll(/\P{ASCII}/gu)) {
    if (seen.has(letter)) continue;
    const before = text
      .slice(Math.max(0, index - REACH), index)
      .split(CELL_END)
      .at(-1)!;
    const [after] = text.slice(index, index + REACH).split(CELL_END);
    const sample = `${before.length === REACH ? '…' : ''}${before}${after}${after!.length === REACH ? '…' : ''}`;
    for (const each of before + after) seen.add(each);
    if (samples.push(sample) === SAMPLES) break;
  }
  return samples;
}
