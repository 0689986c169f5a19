// Writes an IGES file again without its assembly, so that the library meshes each surface and solid once, where it
// is defined, and names it by its entry.
import { fieldOf, type Entry, type IgesFile } from './file';
import { isContainer, isName } from './structure';

const withField = (line: string, at: number, value: string | number): string =>
  line.slice(0, at * 8) + String(value).padStart(8) + line.slice(at * 8 + 8);

/** The matrices of `placed` are left to the caller. */
export function flattened(file: IgesFile, placed: Set<Entry>): string {
  const { S, G } = file.sections;
  const D = [...file.sections.D];
  const P = [...file.sections.P];
  for (const entry of file.entries.values()) {
    const first = entry.id - 1;
    if (isContainer(entry) || isName(entry)) {
      // An empty group stands in, since other entries refer to this one.
      D[first] = withField(withField(D[first]!, 0, 402), 6, 0);
      D[first + 1] = withField(withField(withField(D[first + 1]!, 0, 402), 4, 7), 3, 1);
      P[entry.start] = `402${file.comma}0${file.end}`.padEnd(64) + fieldOf(P[entry.start]!, 8);
    } else if (placed.has(entry)) {
      D[first] = withField(withField(D[first]!, 6, 0), 8, '00000000');
      D[first + 1] = withField(withField(D[first + 1]!, 7, entry.id), 8, '');
    }
  }
  const sections = { S: S.length ? S : [''], G, D, P };
  const totals = Object.entries(sections).map(([letter, { length }]) => letter + String(length).padStart(7));
  return Object.entries({ ...sections, T: [totals.join('')] })
    .flatMap(([letter, lines]) => lines.map((line, at) => `${line.padEnd(72)}${letter}${String(at + 1).padStart(7)}\n`))
    .join('');
}
