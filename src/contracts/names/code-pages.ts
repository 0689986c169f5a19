// File names as bytes. Nothing says which code page a name is in, so none is guessed: names are the same if their bytes can be.
import { CODE_PAGES } from '../text';

/** The upper halves of the DOS code pages, in which zip programs read names. `TextDecoder` lacks them. */
const PAGE_437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';
const PAGE_850 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0';

export const NAME_PAGES = [...CODE_PAGES, 'big5', 'ibm866'];
const TWO_BYTE_PAGES = ['shift_jis', 'gbk', 'euc-kr', 'big5'];

/** Stands for a backslash that is the second byte of a character, and so separates no folders. */
const SECOND_BYTE = '\u29f5';

/** A string with one character for each byte. */
export const byteString = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
export const fromByteString = (text: string): Uint8Array => Uint8Array.from(text, (byte) => byte.charCodeAt(0));
export const isByteString = (text: string): boolean => !/[\u0100-\uffff]/.test(text);
export const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);

export function utf8Of(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Keeps the backslashes that end a two-byte character apart from those between folders, as in `café\oak.png`. */
export function keepSecondBytes(bytes: string, firstByte = /[\x81-\xfe]/): string {
  return bytes.replace(new RegExp(`${firstByte.source}[^]`, 'g'), (pair, at: number) =>
    pair.endsWith('\\') && !/^[a-z]..[a-z\d]$/i.test(bytes.slice(at - 1, at + 3)) ? pair[0] + SECOND_BYTE : pair,
  );
}

/** The text for a name in a zip or on a disk. One that is not UTF-8 is read in code page 437, which loses no byte. */
export function nameOfBytes(bytes: Uint8Array): string {
  return (
    utf8Of(bytes) ??
    keepSecondBytes(byteString(bytes)).replace(/[\x80-\xff]/g, (byte) => PAGE_437[byte.charCodeAt(0) - 128]!)
  );
}

type Encoder = ReadonlyMap<string, string>;

const bytesFrom = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, at) => String.fromCharCode(first + at));

/** The platform only decodes these pages, so each is turned round. */
function encoderOf(page: string): Encoder {
  const pairs = TWO_BYTE_PAGES.includes(page)
    ? bytesFrom(0x81, 0xfe).flatMap((first) => bytesFrom(0x40, 0xfe).map((second) => first + second))
    : [];
  const codes = [...bytesFrom(0x80, 0xff), ...pairs];
  // Two line ends, since a decoder may swallow the one after a byte that it cannot read.
  const letters = new TextDecoder(page).decode(fromByteString(codes.join('\n\n'))).split(/\n+/);
  const encoder = new Map(letters.map((letter, at) => [letter, codes[at]!] as const).toReversed());
  encoder.delete('\ufffd');
  return encoder;
}

let encoders: Encoder[] | undefined;

function makeEncoders(): Encoder[] {
  const upper = bytesFrom(0x80, 0xff);
  const tables = [upper, [...PAGE_437], [...PAGE_850]].map(
    (page) => new Map(page.map((letter, at) => [letter, upper[at]!])),
  );
  return [...tables, ...NAME_PAGES.map(encoderOf)];
}

/** Every string of bytes that a name may have been read from. */
export function encodingsOf(name: string): string[] {
  const text = name.replaceAll(SECOND_BYTE, '\\').normalize('NFC');
  if (isAscii(text)) return [text];
  const inPages = (encoders ??= makeEncoders()).flatMap((encoder) => {
    const codes = Array.from(text, (letter) => (letter < '\x80' ? letter : encoder.get(letter)));
    return codes.includes(undefined) ? [] : codes.join('');
  });
  return [...new Set([byteString(new TextEncoder().encode(text)), ...inPages])];
}
