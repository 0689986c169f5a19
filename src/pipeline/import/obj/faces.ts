import { NumberList } from '../number-list';
import { checkLimit } from '../../limits';
import { damagedFile, truncatedFile } from '../../refusal';
import { damageMessages } from '../messages';
import type { Source } from '../source';
import { numberAt } from '../text-bytes';
import type { Lines } from '../text-lines';

const SLASH = 47;
const FAULTS = [damageMessages.faceVertex, damageMessages.faceUv, damageMessages.faceNormal];

/** The faces of an OBJ file. Whatever comes in threes here is for positions, UVs and normals. */
export class Faces {
  /** For each corner its index from zero, or -1. The lists of UVs and normals stop at the last corner that has one. */
  readonly corners = [new NumberList(Int32Array), new NumberList(Int32Array), new NumberList(Int32Array)] as const;
  /** Where each face's corners end. */
  readonly ends = new NumberList(Int32Array);
  /** The entries so far, which a negative index goes back from. */
  readonly seen: [number, number, number] = [0, 0, 0];
  /** The highest index. It is checked at the end, since a face may name a vertex that comes after it. */
  readonly highest = FAULTS.map(() => ({ index: -1, line: 0, written: '' }));
  triangles = 0;

  constructor(private readonly source: Source) {}

  read(lines: Lines): void {
    const { bytes } = lines;
    const [vertices] = this.corners;
    const first = vertices.length;
    let firstFields = 0;
    let fields = 0;
    while (lines.word()) {
      const corner = vertices.length;
      fields = 0;
      for (let list = 0, from = lines.from; list < 3 && from < lines.to; list++) {
        let to = from;
        while (to < lines.to && bytes[to] !== SLASH) to++;
        if (to > from) fields |= 1 << list;
        if (to > from || !list) this.add(lines, list, corner, from, to);
        from = to + 1;
      }
      if (corner === first) firstFields = fields;
    }
    const count = vertices.length - first;
    // The last line of a file that stops within a face has too few corners, or half of one.
    if (!lines.closed && (count < 3 || (fields !== firstFields && (fields & firstFields) === fields)))
      throw truncatedFile(this.source.path);
    if (count < 3) this.source.warnLeftOut('linesAndPoints');
    checkLimit(this.source.path, 'triangles', (this.triangles += Math.max(1, count - 2)));
    this.ends.push(vertices.length);
  }

  /** A file with no UVs or normals at all may still name them. */
  checkIndices(): void {
    this.highest.forEach(({ index, line, written }, list) => {
      if (index < this.seen[list]! || (list && !this.seen[list])) return;
      throw damagedFile(this.source.path, FAULTS[list]!({ line, index: written || String(index + 1) }));
    });
  }

  private add(lines: Lines, list: number, corner: number, from: number, to: number): void {
    const written = numberAt(lines.bytes, from, to);
    if (list && written === 0) return;
    const index = written < 0 ? this.seen[list]! + written : written - 1;
    const highest = this.highest[list]!;
    const valid = index >= 0 && (index | 0) === index;
    if (!valid && !lines.closed && Number.isNaN(written)) throw truncatedFile(this.source.path);
    if (valid ? index > highest.index : highest.index < Infinity) {
      highest.index = valid ? index : Infinity;
      highest.line = lines.line;
      if (!valid) highest.written = lines.bytes.toString('latin1', from, Math.min(to, from + 20)) || '0';
    }
    this.corners[list]!.fillTo(corner, -1);
    this.corners[list]!.push(valid ? index : -1);
  }
}
