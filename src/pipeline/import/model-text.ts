import { isUtf8 } from 'node:buffer';

/**
 * The text of a model file, which is never refused for its encoding. Nobody can be asked for a model's code page, so
 * bytes that are not Unicode stay as they are, one character each: names then stay distinct, and `findReference`
 * finds the files that they name.
 */
export function modelText(bytes: Uint8Array): string {
  const mark = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[(bytes[0]! << 8) | bytes[1]!];
  if (mark || isUtf8(bytes)) return new TextDecoder(mark).decode(bytes);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1').replace(/^ï»¿/, '');
}
