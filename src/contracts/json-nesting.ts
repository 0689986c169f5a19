/** Deeper JSON overflows the stack of whatever walks it. */
export const MAX_JSON_DEPTH = 100;
/** Of one object in a request. Each copy of a wider one takes long. */
export const MAX_JSON_FIELDS = 10_000;

export interface Nesting {
  depth: number;
  /** Objects and lists. */
  records: number;
  /** Of any type. An empty object or list counts twice. */
  values: number;
  /** Of the object that has the most. */
  fields: number;
}

/** Where the string that opens at `start` closes. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** How deep a JSON text goes and how much it holds, without building any of it. */
export function nestingOf(text: string): Nesting {
  const nesting = { depth: 0, records: 0, values: 1, fields: 0 };
  const fieldsAt = new Uint32Array(MAX_JSON_DEPTH + 1);
  let open = 0;
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') at = endOfString(text, at);
    else if (sign === ',') nesting.values++;
    else if (sign === '}' || sign === ']') open--;
    else if (sign === ':' && open in fieldsAt) nesting.fields = Math.max(nesting.fields, ++fieldsAt[open]!);
    else if (sign === '{' || sign === '[') {
      nesting.records++;
      nesting.values++;
      nesting.depth = Math.max(nesting.depth, ++open);
      fieldsAt[open] = 0;
    }
  }
  return nesting;
}
