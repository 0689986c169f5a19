import { z } from 'zod';
import { explain } from './issues';
import { validationMessages } from './messages';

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

/** Text as search compares it: trimmed, lower case, without accents, and with Turkish ı as i. */
export function fold(text: string): string {
  // Normalising sorts a run of marks, in time by the square of its length, so those that stand alone go first.
  return withoutMarks(withoutMarks(text).normalize('NFKD')).toLowerCase().replaceAll('ı', 'i').trim();
}

/** Text as editors save it: UTF-8 or UTF-16 with or without a byte order mark, or else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Unless it streams, Node takes a short cut through Latin-1, which has no € or curly quotes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
