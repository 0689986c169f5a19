// OBJ has no mark at its end, so a file that was cut short is told by how it stops.
import { truncatedFile } from '../../refusal';
import { warningMessages } from '../messages';
import { modelText } from '../model-text';
import type { Source } from '../source';
import { Lines } from '../text-lines';
import type { Faces } from './faces';

/** So many faces with the same number of corners make a last one with fewer suspect. */
const TELLING_FACES = 4;

interface Ending {
  /** At the last line, whose keyword is `last`. */
  lines: Lines;
  last: string;
  faces: Faces;
  /** Lines, points or curves, which use vertices too. */
  hasLooseParts: boolean;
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

/** Refuses a file that stops within a line and lacks something. If it stops between lines, it only warns. */
export function checkEnding(source: Source, { lines, last, faces, hasLooseParts }: Ending): void {
  const unused = faces.seen.map((count, list) => count - 1 - faces.highest[list]!.index);
  const hasFaces = faces.triangles > 0;
  const lacksFaces = (hasFaces && !hasLooseParts && unused[0]! >= 3) || faces.triangles < statedFaces(source);
  // Vertices alone are a point cloud, which has a refusal of its own.
  if (!lines.closed && last !== '#' && (hasFaces || faces.seen[1])) {
    const list = ['v', 'vt', 'vn'].indexOf(last);
    const stopsInFace = last === 'f' && (lastFaceLacksCorners(faces) || lastIndexLacksDigits(faces));
    if (lacksFaces || stopsInFace || unused[list]! > 0 || 'usemtl'.startsWith(last) || lines.isUnfinished)
      throw truncatedFile(source.path);
  }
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
