import { byteString, encodingsOf, isAscii } from './code-pages';

export const IMAGE_ENDING = /\.(png|jpe?g|webp|avif|ktx2|tga|tiff?|bmp|gif|dds|psd|exr)$/i;

/** The bytes that a percent-encoded name stands for, one to a character. */
export function percentBytes(name: string): string {
  const utf8 = byteString(new TextEncoder().encode(name));
  return utf8.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** A letter after a high byte may be half of a character, so it keeps its case. Text readers take 0xA0 for a space. */
const foldBytes = (bytes: string): string =>
  bytes.replace(/(?<![\x80-\xff])[A-Z]/g, (letter) => letter.toLowerCase()).replaceAll('\xa0', ' ');

/** Two names of files or folders are the same if they share a key: their text in any letter case, or their bytes. */
export function keysOf(name: string): string[] {
  // Archivers escape what they cannot read: macOS with percent signs, and Info-ZIP as #U6728.
  const text = name.replace(/#U([\da-f]{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  const bytes = [...encodingsOf(text), ...(text.includes('%') ? [percentBytes(text)] : [])];
  const keys = bytes.map((each) => (isAscii(each) ? each.toLowerCase() : `\0${foldBytes(each)}`));
  return [text.normalize('NFC').toLowerCase(), ...keys];
}
