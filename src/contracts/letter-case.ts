// The viewer's loader includes this file, so it imports nothing.

/** The one rule by which SKUs and other names are equal: trimmed, in lower case, and with Turkish İ and ı as i. */
export const foldCase = (text: string): string =>
  text
    .trim()
    .normalize()
    .toLowerCase()
    .replace(/i\u0307|ı/g, 'i');
