// An index of a STEP file's entities. Only the few that describe the assembly are ever parsed.
import { baseName } from '../../../../contracts/files';
import { checkLimit } from '../../../limits';
import { damagedFile, Refusal, truncatedFile } from '../../../refusal';
import { damageMessages } from '../../messages';
import { textBytes } from '../../text-bytes';
import { cadMessages } from '../messages';
import { parseEntity, type Entity, type Value } from './values';

const STRING_OR_COMMENT = /('[^']*')|\/\*[^]*?(?:\*\/|$)/g;
const UP_TO_END = new RegExp(`${STRING_OR_COMMENT.source}|;`, 'g');
const STRING_OR_REFERENCE = /'[^']*'|#(\d+)/g;
const STRING_OR_TYPE = /'[^']*'|(\w+)\s*\(?/g;

/** Line ends mean nothing, even inside a number. */
const cleaned = (statement: string): string =>
  (statement.includes('/*') ? statement.replace(STRING_OR_COMMENT, '$1') : statement).replace(/[\r\n]+/g, '').trim();

function typesIn(text: string): string[] {
  if (!text.startsWith('(')) return [/^\w*/.exec(text)![0]];
  return [...text.matchAll(STRING_OR_TYPE)]
    .filter(([match, type]) => type && match.endsWith('('))
    .map(([, type]) => type!);
}

export class StepFile {
  /** The statements before the entities. */
  header = '';
  lastId = 0;
  private readonly texts = new Map<number, string>();
  private readonly byType = new Map<string, number[]>();
  private readonly parsed = new Map<number, Entity>();

  constructor(
    readonly path: string,
    content: Uint8Array,
  ) {
    const { bytes } = textBytes(content);
    if (!/ISO-10303-21\s*;/i.test(bytes.toString('latin1', 0, 10_000)))
      throw new Refusal(cadMessages.notStep({ file: baseName(path) }));
    checkLimit(path, 'decodedBytes', bytes.length);
    const text = bytes.toString('latin1');
    let start = 0;
    for (const { 0: match, index } of text.matchAll(UP_TO_END)) {
      if (match !== ';') continue;
      const statement = cleaned(text.slice(start, index));
      if (/^END-ISO-10303-21$/i.test(statement)) return;
      this.add(statement);
      start = index + 1;
    }
    throw truncatedFile(path);
  }

  private add(statement: string): void {
    const [head, digits] = /^#(\d{1,9})\s*=\s*/.exec(statement) ?? [];
    if (!head) {
      if (!this.texts.size) this.header += statement.slice(0, Math.max(0, 10_000 - this.header.length));
      else if (!/^(ENDSEC$|DATA\b|$)/i.test(statement)) throw this.invalid(statement.slice(0, 40));
      return;
    }
    const id = Number(digits);
    if (this.texts.has(id)) throw this.invalid(`#${id}`);
    const text = statement.slice(head.length);
    checkLimit(this.path, 'records', this.texts.set(id, text).size);
    this.lastId = Math.max(this.lastId, id);
    for (const type of typesIn(text)) this.byType.getOrInsertComputed(type.toUpperCase(), () => []).push(id);
  }

  invalid(entity: string): Refusal {
    return damagedFile(this.path, cadMessages.entity({ entity }));
  }

  /** The entities that have a type which matches. */
  all(type: RegExp): number[] {
    return [...new Set(this.byType.entries().flatMap(([name, ids]) => (type.test(name) ? ids : [])))];
  }

  has(id: number): boolean {
    return this.texts.has(id);
  }

  textOf(id: number): string {
    const text = this.texts.get(id);
    if (text !== undefined) return text;
    throw damagedFile(this.path, damageMessages.brokenReference({ from: baseName(this.path), to: `#${id}` }));
  }

  is(id: number | undefined, type: RegExp): boolean {
    return id !== undefined && this.has(id) && typesIn(this.textOf(id)).some((name) => type.test(name.toUpperCase()));
  }

  /** The values of the first of an entity's types that matches and has any. None if there is no such type. */
  values(id: number | undefined, type = /./): Value[] {
    if (id === undefined) return [];
    const entity = this.parsed.getOrInsertComputed(id, () => {
      const read = parseEntity(this.textOf(id));
      if (!read) throw this.invalid(`#${id}`);
      return read;
    });
    return entity.entries().find(([name, values]) => values.length && type.test(name))?.[1] ?? [];
  }

  /** Adds these entities to `found`, with all that they refer to. Returns those that were new. */
  reach(ids: number[], found = new Set<number>()): number[] {
    const added = [...new Set(ids)].filter((id) => !found.has(id) && found.add(id));
    for (const id of added)
      for (const [, digits] of this.textOf(id).matchAll(STRING_OR_REFERENCE)) {
        const next = Number(digits);
        if (digits && !found.has(next) && found.add(next)) added.push(next);
      }
    return added;
  }
}
