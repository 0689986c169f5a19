// The records of an IGES file: lines of 80 columns, in sections that the letter in column 73 names.
import { checkLimit } from '../../../limits';
import { damagedFile, Refusal, truncatedFile } from '../../../refusal';
import { damageMessages } from '../../messages';
import { modelText } from '../../model-text';
import type { Source } from '../../source';
import { textBytes } from '../../text-bytes';
import { cadMessages } from '../messages';

const LINE = /^(.*)([SGDPT]) {0,6}\d{1,7}$/s;
const DATA_COLUMNS = 72;
const PARAMETER_COLUMNS = 64;

export interface Entry {
  /** The number of its first line in the directory, by which others refer to it. */
  id: number;
  type: number;
  form: number;
  /** The entry of its matrix, or 0. */
  matrix: number;
  /** A standard colour, or the entry of its own as a negative number, or 0. */
  colour: number;
  hidden: boolean;
  /** It says that it is a part of another entry, as an edge is. */
  isDependent: boolean;
  label: string;
  /** Its place among the lines of parameters. */
  start: number;
  end: number;
}

export const fieldOf = (line: string, at: number): string => line.slice(at * 8, at * 8 + 8);
export const realOf = (text = ''): number => Number(text.replace(/d/i, 'e'));

/** A text is its length, an H, and its characters. */
function parametersOf(text: string, comma: string, end: string): string[] {
  const parameters: string[] = [];
  const prefix = / *(\d+)H/y;
  for (let at = 0; at < text.length; at++) {
    prefix.lastIndex = at;
    const length = prefix.exec(text)?.[1];
    const start = length ? prefix.lastIndex : at;
    at = start + Number(length ?? 0);
    while (at < text.length && text[at] !== comma && text[at] !== end) at++;
    parameters.push(text.slice(start, at).trim());
    if (text[at] === end) break;
  }
  return parameters;
}

export const textOf = (raw = ''): string => modelText(Buffer.from(raw.slice(0, 200), 'latin1')).trim();

export class IgesFile {
  readonly sections = { S: [], G: [], D: [], P: [], T: [] } as Record<'S' | 'G' | 'D' | 'P' | 'T', string[]>;
  /** The global parameters from the third on, which follow the two delimiters. */
  readonly globals: string[];
  readonly entries = new Map<number, Entry>();
  readonly comma: string;
  readonly end: string;
  private readonly path: string;

  constructor(source: Source) {
    this.path = source.path;
    this.readLines(source);
    const { G, D, P, T } = this.sections;
    const totals = [2, 3].map((at) => Number(fieldOf(T[0]!, at).slice(1)));
    if (D.length % 2 || D.length < totals[0]! || P.length < totals[1]!) throw truncatedFile(this.path);

    const global = G.join('').trimStart();
    const [head = '', comma = ',', end = ';'] = /^(?:1H(.))?. *(?:1H(.))?./s.exec(global) ?? [];
    this.comma = comma;
    this.end = end;
    this.globals = parametersOf(global.slice(head.length), comma, end);
    for (let at = 0; at < D.length; at += 2) {
      const number = (line: number, field: number): number => Number(fieldOf(D[at + line]!, field));
      const start = number(0, 1) - 1;
      // Its count of lines may be wrong, but each of its lines names it.
      let last = start;
      while (P[last + 1] && Number(fieldOf(P[last + 1]!, 8)) === at + 1) last++;
      const entry = {
        id: at + 1,
        type: number(0, 0),
        form: number(1, 4),
        matrix: number(0, 6),
        colour: number(1, 2) || 0,
        hidden: Number(fieldOf(D[at]!, 8).slice(0, 2)) === 1,
        isDependent: Number(fieldOf(D[at]!, 8).slice(2, 4)) % 2 === 1,
        label: textOf(fieldOf(D[at + 1]!, 7)),
        start,
        end: last + 1,
      };
      if (entry.type === 0) continue;
      if (!(entry.type > 0 && P[start])) throw this.invalid(entry);
      this.entries.set(entry.id, entry);
    }
  }

  private readLines({ name: file, path, bytes: content }: Source): void {
    const { bytes } = textBytes(content);
    checkLimit(path, 'decodedBytes', bytes.length);
    const text = bytes.toString('latin1');
    // Some programs write no line ends.
    const lines = text.matchAll(/[\r\n]/.test(text.slice(0, 1000)) ? /[^\r\n]+/g : /.{80}/gs);
    let count = 0;
    for (const { 0: line, index } of lines) {
      if (!line.trim()) continue;
      const [, data, letter] = LINE.exec(line.trimEnd()) ?? [];
      if (!letter && !count) throw new Refusal(cadMessages.notIges({ file }));
      if (!letter && !text.slice(index + line.length).trim()) break;
      if (!letter) throw damagedFile(path, damageMessages.unreadable({ format: 'IGES' }));
      count++;
      this.sections[letter as 'S'].push(data!.slice(0, DATA_COLUMNS).padEnd(DATA_COLUMNS));
      if (letter === 'D') checkLimit(path, 'records', this.sections.D.length / 2);
      if (letter === 'T') return;
    }
    throw count ? truncatedFile(path) : new Refusal(cadMessages.notIges({ file }));
  }

  invalid({ id }: Entry): Refusal {
    return damagedFile(this.path, cadMessages.entity({ entity: `D${id}` }));
  }

  /** Those after the entry's type. */
  parameters({ start, end }: Entry): string[] {
    const lines = this.sections.P.slice(start, end).map((line) => line.slice(0, PARAMETER_COLUMNS));
    return parametersOf(lines.join(''), this.comma, this.end).slice(1);
  }

  get(pointer: string | number | undefined, from: Entry): Entry {
    const entry = this.entries.get(Number(pointer));
    if (entry) return entry;
    throw damagedFile(this.path, damageMessages.brokenReference({ from: `D${from.id}`, to: `D${Number(pointer)}` }));
  }

  /** The entries of a list that starts with its length, at this parameter. */
  listAt(entry: Entry, at: number): Entry[] {
    const parameters = this.parameters(entry);
    const count = Number(parameters[at]);
    if (!(count >= 0 && at + count < parameters.length)) throw this.invalid(entry);
    // A deleted entry keeps its lines, and a list may still name it.
    const isDeleted = (id: number): boolean => !this.entries.has(id) && id % 2 === 1 && id < this.sections.D.length;
    const pointers = parameters.slice(at + 1, at + 1 + count).map(Number);
    return pointers.filter((id) => id && !isDeleted(id)).map((id) => this.get(id, entry));
  }
}
