// The values of an entity in a STEP file (ISO 10303-21).
import { modelText } from '../../model-text';

export class Reference {
  constructor(readonly id: number) {}
}

/** An enumeration is its word between dots. A typed value, such as `LENGTH_MEASURE(1.)`, is the value alone. */
export type Value = number | string | Reference | Value[] | undefined;

/** The values of each of an entity's types. Most entities have one. */
export type Entity = Map<string, Value[]>;

const TOKEN = /'[^']*'(?:'[^']*')*|[^\s(),']+|[()]/g;
const ESCAPE = /\\X([24])\\([\dA-F]*)\\X0\\|\\X\\([\dA-F]{2})|\\S\\(.)|\\P.\\|\\(\\)|'(')/gi;
const MAX_DEPTH = 20;
const MAX_TEXT = 1000;

/** Takes a string's bytes, with their escapes. */
function decoded(raw: string): string {
  const text = modelText(Buffer.from(raw.slice(0, MAX_TEXT), 'latin1'));
  return text.replace(ESCAPE, (_, size?: string, run?: string, byte?: string, high?: string, ...rest: string[]) => {
    const codes = run?.match(size === '2' ? /.{4}/g : /.{8}/g) ?? (byte ? [byte] : []);
    const points = high ? [high.charCodeAt(0) + 128] : codes.map((code) => Number.parseInt(code, 16));
    return rest[0] ?? rest[1] ?? String.fromCodePoint(...points.filter((point) => point <= 0x10ffff));
  });
}

function valueOf(token: string): Value {
  if (token.startsWith("'")) return decoded(token.slice(1, -1));
  if (token.startsWith('#')) return new Reference(Number(token.slice(1)));
  return token === '$' || token === '*' ? undefined : /^\.[a-z]/i.test(token) ? token : Number(token);
}

/** Undefined if the text is not an entity. */
export function parseEntity(text: string): Entity | undefined {
  const entity: Entity = new Map();
  const open: { type?: string; values: Value[] }[] = [];
  const top = text.startsWith('(') ? 1 : 0;
  let type: string | undefined;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '(') {
      if (open.push({ type, values: [] }) > MAX_DEPTH) return undefined;
      type = undefined;
    } else if (token === ')') {
      const list = open.pop();
      if (!list) return undefined;
      if (open.length === top) entity.set(list.type ?? '', list.values);
      else open.at(-1)?.values.push(list.type ? list.values[0] : list.values);
    } else if (/^[a-z_!]/i.test(token)) type = token.toUpperCase();
    else open.at(-1)?.values.push(valueOf(token));
  }
  return open.length || !entity.size ? undefined : entity;
}

export const idOf = (value: Value): number | undefined => (value instanceof Reference ? value.id : undefined);
export const listOf = (value: Value): Value[] => (Array.isArray(value) ? value : [value]);
export const idsOf = (value: Value): number[] => listOf(value).flatMap((each) => idOf(each) ?? []);
export const numbersOf = (value: Value): number[] => listOf(value).filter((each) => typeof each === 'number');

/** A name, unless it is one of the words that programs write for none. */
export const nameOf = (value: Value): string =>
  typeof value === 'string' && !/^\s*(none|unknown|null|#?\d*)\s*$/i.test(value) ? value.trim() : '';
