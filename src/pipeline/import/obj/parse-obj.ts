import { NO_GROUP } from '../../geometry/smooth-normals';
import { checkLimit } from '../../limits';
import { Refusal } from '../../refusal';
import { importMessages } from '../messages';
import { NumberList } from '../number-list';
import type { Source } from '../source';
import { Lines } from '../text-lines';
import { checkEnding } from './ending';
import { Faces } from './faces';
import { nameIn } from './read-mtl';
import { VertexColours } from './vertex-colours';

/** Faces that follow each other with the same names. */
export interface Run {
  object: string;
  group: string;
  material: string;
  firstFace: number;
}

export interface ParsedObj {
  positions: Float64Array;
  uvs: Float32Array;
  normals: Float32Array;
  /** Where any vertex has a colour: linear red, green and blue, and whether it has one, for each position. */
  colours?: Float32Array;
  faces: Faces;
  /** Each face's smoothing group. */
  smoothing: Int32Array;
  runs: Run[];
  hasObjects: boolean;
  libraries: Set<string>;
}

/** Some exporters write "s on". Groups are only compared, so each gets the next number. */
function smoothingGroup(word: string, known: Map<string, number>): number {
  return /^(off|0*|null)$/.test(word) ? 0 : known.getOrInsert(word, known.size + 1);
}

export function parseObj(source: Source): ParsedObj {
  const { path } = source;
  const lines = new Lines(path, source.bytes);
  const positions = new NumberList(Float64Array);
  const uvs = new NumberList(Float32Array);
  const normals = new NumberList(Float32Array);
  const smoothing = new NumberList(Int32Array);
  const colours = new VertexColours();
  const faces = new Faces(source);
  const libraries = new Set<string>();
  const groups = new Map<string, number>();
  const runs: Run[] = [];
  const point = new Float64Array(6);
  const names = { object: '', group: '', material: '' };
  let renamed = true;
  let hasObjects = false;
  let hasPoints = false;
  let hasCurves = false;
  let group = NO_GROUP;
  let last = '';

  while (lines.next()) {
    if (lines.is('v')) {
      last = 'v';
      const count = lines.point(point);
      colours.addVertex(positions.length / 3, count >= 6 ? point : undefined);
      for (let axis = 0; axis < 3; axis++) positions.push(point[axis]!);
      faces.seen[0]++;
    } else if (lines.is('vt') || lines.is('vn')) {
      const isUv = lines.is('vt');
      last = isUv ? 'vt' : 'vn';
      // Exporters write "nan" here for faces with no area, which harms nothing.
      for (let axis = isUv ? 1 : 0; axis < 3; axis++) (isUv ? uvs : normals).push(lines.number() || 0);
      faces.seen[isUv ? 1 : 2]++;
    } else if (lines.is('f') || lines.is('fo')) {
      last = 'f';
      const { object, group: part, material } = runs.at(-1) ?? {};
      if (renamed && (object !== names.object || part !== names.group || material !== names.material))
        checkLimit(path, 'records', runs.push({ ...names, firstFace: smoothing.length }));
      renamed = false;
      faces.read(lines);
      smoothing.push(group);
      continue;
    } else if (lines.isComment) {
      last = '#';
      colours.readComment(lines);
      continue;
    } else {
      last = lines.keyword();
      renamed = true;
      hasObjects ||= last === 'o';
      hasPoints ||= last === 'p';
      hasCurves ||= ['l', 'curv', 'surf'].includes(last);
      if (last === 'o') names.object = nameIn(lines.rest());
      else if (last === 'g') names.group = nameIn(lines.rest());
      else if (last === 'usemtl') names.material = nameIn(lines.rest());
      else if (last === 'mtllib') checkLimit(path, 'references', libraries.add(nameIn(lines.rest())).size);
      else if (last === 's') group = smoothingGroup(lines.word() ? lines.keyword() : '', groups);
      else if (last === 'l' || last === 'p') source.warnLeftOut('linesAndPoints');
      else if (last === 'curv' || last === 'surf') source.warnLeftOut('freeForm');
      checkLimit(path, 'records', groups.size);
      continue;
    }
    checkLimit(path, 'decodedBytes', (positions.length + uvs.length + normals.length) * 4);
  }
  const hasNames = hasObjects || names.group !== '' || libraries.size > 0;
  checkEnding(source, { lines, last, faces, hasNames, hasLooseParts: hasPoints || hasCurves });
  faces.checkIndices();
  if (!positions.length) throw new Refusal(importMessages.notObj({ file: source.name }));
  if (!faces.triangles && !uvs.length && !hasCurves)
    throw new Refusal(importMessages.pointCloud({ file: source.name }));
  return {
    positions: positions.array,
    uvs: uvs.array,
    normals: normals.array,
    colours: colours.finish(positions.length / 3),
    faces,
    smoothing: smoothing.array,
    runs,
    hasObjects,
    libraries,
  };
}
