// OBJ has no mark at its end, so a file that was cut short is told by how it stops.
import { truncatedFile } from '../../refusal';
import { warningMessages } from '../messages';
import { modelText } from '../model-text';
import type { Source } from '../source';
import { Lines } from '../text-lines';
import type { Faces } from './faces';

/** So many faces with the same number of corners make a last one with fewer suspect. */
const TELLING_FACES = 2;
/** Fewer vertices than this after the last face could make no further one. */
const FACE_VERTICES = 3;
/** Statements that only a face can follow up. Loose vertices need none of them. */
const BEFORE_FACES = ['vt', 'vn', 'usemtl', 's'];

interface Ending {
  /** At the last line, whose keyword is `last`. */
  lines: Lines;
  last: string;
  faces: Faces;
  /** Lines, points or curves, which use vertices too. */
  hasLooseParts: boolean;
  /** Of objects, groups or material files. */
  hasNames: boolean;
}

/** ZBrush and MeshLab count the faces in a comment at the top. */
const statedFaces = ({ bytes }: Source): number =>
  Number(/^#\s*(?:Face Count|Faces:)\s*(\d+)/im.exec(modelText(bytes.subarray(0, 1000)))?.[1] ?? 0);

function lastFaceLacksCorners({ ends: { array: ends } }: Faces): boolean {
  const before = ends.length - 1;
  const usual = ends[0]!;
  return (
    before >= TELLING_FACES &&
    ends[before]! - ends[before - 1]! < usual &&
    ends.every((end, face) => face === before || end === usual * (face + 1))
  );
}

/** Whether the last index is the first digits of an entry that no face has used. */
function lastIndexLacksDigits({ corners, highest, seen }: Faces): boolean {
  const list = corners.findLastIndex(({ length }) => length === corners[0].length);
  const written = String(corners[list]!.array.at(-1)! + 1);
  const unused = highest[list]!.index + 2;
  return [unused, seen[list]!].some(
    (index) => unused <= seen[list]! && String(index).length > written.length && String(index).startsWith(written),
  );
}

/** Whether a last line that has no line break is only the start of one, or of what it announces. */
function stopsWithinLine({ lines, last, faces }: Ending, unused: number[]): boolean {
  if (lines.isUnfinished) return true;
  if (last === 'f') return lastFaceLacksCorners(faces) || lastIndexLacksDigits(faces);
  // Some exporters close the last group with a bare "g".
  if (last === 'g') return lines.rest() !== '';
  return last === 'o' || 'usemtl'.startsWith(last) || unused[['v', 'vt', 'vn'].indexOf(last)]! > 0;
}

/** Refuses a file that was cut short. One that ends cleanly on unused vertices may be whole, and gets a warning. */
export function checkEnding(source: Source, ending: Ending): void {
  const { lines, last, faces, hasLooseParts, hasNames } = ending;
  const hasFaces = faces.triangles > 0;
  // A closing comment after the faces shows that the count is only stale.
  if (faces.triangles < statedFaces(source) && !(hasFaces && last === '#')) throw truncatedFile(source.path);
  // Bare vertices are a point cloud, which has a refusal of its own.
  if (!hasFaces && !faces.seen[1] && !hasNames) return;
  const unused = faces.seen.map((count, list) => count - 1 - faces.highest[list]!.index);
  const lacksFaces = hasFaces && !hasLooseParts && unused[0]! >= FACE_VERTICES;
  const isOpen = !lines.closed && last !== '#';
  if ((isOpen && stopsWithinLine(ending, unused)) || (lacksFaces && (isOpen || BEFORE_FACES.includes(last))))
    throw truncatedFile(source.path);
  if (lacksFaces) source.warn(warningMessages.mayBeCutShort({ file: source.name }));
}

/** Whether a material file stops within a line: after a keyword, or within a colour. */
export function isLibraryCut(path: string, bytes: Uint8Array): boolean {
  const lines = new Lines(path, bytes);
  while (lines.next() && lines.closed);
  if (lines.closed || lines.isComment) return false;
  const isColour = /^k[ade]$/.test(lines.keyword());
  let words = 0;
  while (lines.word()) words++;
  return !words || (isColour && words === 2);
}
