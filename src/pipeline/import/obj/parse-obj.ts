import { checkLimit } from '../../limits';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { CREASE_DEGREES, triangulate } from '../polygons';
import type { Source } from '../source';
import { numberOf, numbersOf, statementsOf, wordsOf, type Statement } from '../text-lines';
import { nameIn } from './read-mtl';

/** The triangles of one part in one material: for each corner, its position, UV and normal, or -1. */
export interface Faces {
  corners: [positions: number[], uvs: number[], normals: number[]];
  creaseDegrees: number;
}

export interface ParsedObj {
  positions: number[];
  uvs: number[];
  normals: number[];
  /** Where any vertex has a colour: red, green, blue and whether it has one, for each position. */
  colours?: number[];
  libraries: Set<string>;
  /** By part name, then by material name. */
  parts: Map<string, Map<string, Faces>>;
}

const SMOOTH_DEGREES = 75;
const FLAT_DEGREES = 1;
const LISTS = [
  ['positions', 3, damageMessages.faceVertex],
  ['uvs', 2, damageMessages.faceUv],
  ['normals', 3, damageMessages.faceNormal],
] as const;

/** It also counts the faces, before any of them takes memory. */
function readVertices({ path }: Source, text: string): ParsedObj {
  const obj: ParsedObj = { positions: [], uvs: [], normals: [], libraries: new Set(), parts: new Map() };
  let triangles = 0;
  for (const statement of statementsOf(path, text)) {
    if (statement.keyword === 'f') {
      checkLimit(path, 'triangles', (triangles += Math.max(0, wordsOf(statement).length - 2)));
    } else if (statement.keyword === 'v') {
      const [x, y, z, ...more] = numbersOf(path, statement, 3);
      if (more.length >= 3) obj.colours ??= Array<number>((obj.positions.length / 3) * 4).fill(0);
      obj.colours?.push(...(more.length >= 3 ? [...more.slice(0, 3), 1] : [0, 0, 0, 0]));
      obj.positions.push(x!, y!, z!);
    } else if (statement.keyword === 'vt' || statement.keyword === 'vn') {
      // Exporters write "nan" here for faces with no area, which harms nothing.
      const [x = 0, y = 0, z = 0] = wordsOf(statement).map(numberOf);
      if (statement.keyword === 'vt') obj.uvs.push(x, y);
      else obj.normals.push(x, y, z);
    }
  }
  return obj;
}

/** A face's corners as indices from zero. `seen` counts the entries so far, which a negative index goes back from. */
function cornersOf(path: string, obj: ParsedObj, statement: Statement, seen: number[]): [number[], number[], number[]] {
  const corners: [number[], number[], number[]] = [[], [], []];
  for (const word of wordsOf(statement)) {
    const fields = word.split('/');
    for (let at = 0; at < 3; at++) {
      const [list, width, describe] = LISTS[at]!;
      const written = Number(fields[at] || 0);
      const index = written < 0 ? seen[at]! + written : written - 1;
      const absent = at > 0 && (written === 0 || !obj[list].length);
      if (!absent && !(Number.isInteger(index) && index >= 0 && index * width < obj[list].length)) {
        throw damagedFile(path, describe({ line: statement.line, index: fields[at]!.slice(0, 20) }));
      }
      corners[at]!.push(absent ? -1 : index);
    }
  }
  return corners;
}

/** Vertices are read first, since a face may name one that comes after it. */
export function parseObj(source: Source, text: string): ParsedObj {
  const obj = readVertices(source, text);
  const partKeyword = /^[ \t]*o[ \t]/im.test(text) ? 'o' : 'g';
  const seen = [0, 0, 0];
  let part = '';
  let material = '';
  let creaseDegrees = CREASE_DEGREES;
  let pieces = 0;

  for (const statement of statementsOf(source.path, text)) {
    const { keyword, rest } = statement;
    const list = ['v', 'vt', 'vn'].indexOf(keyword);
    if (list >= 0) seen[list]!++;
    else if (keyword === 'f') {
      const corners = cornersOf(source.path, obj, statement, seen);
      if (!obj.parts.has(part)) checkLimit(source.path, 'nodes', obj.parts.set(part, new Map()).size);
      const byMaterial = obj.parts.get(part)!;
      if (!byMaterial.has(material)) checkLimit(source.path, 'pieces', ++pieces);
      const faces =
        byMaterial.get(material) ?? byMaterial.set(material, { corners: [[], [], []], creaseDegrees }).get(material)!;
      faces.creaseDegrees = Math.max(faces.creaseDegrees, creaseDegrees);
      for (const corner of triangulate(obj.positions, corners[0]))
        for (let at = 0; at < 3; at++) faces.corners[at]!.push(corners[at]![corner]!);
    } else if (keyword === partKeyword) part = nameIn(rest);
    else if (keyword === 'usemtl') material = nameIn(rest);
    else if (keyword === 'mtllib') checkLimit(source.path, 'references', obj.libraries.add(nameIn(rest)).size);
    else if (keyword === 's') creaseDegrees = /^(off|0)\b/i.test(rest) ? FLAT_DEGREES : SMOOTH_DEGREES;
    else if (keyword === 'l' || keyword === 'p') source.warnLeftOut('linesAndPoints');
    else if (keyword === 'curv' || keyword === 'surf') source.warnLeftOut('freeForm');
  }
  return obj;
}
