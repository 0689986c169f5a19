// Deliveries of hundreds of megabytes, as exporters write them: a row of wrinkled cushions made of quads.
import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { fbxBinary, fbxFile, properties } from './fbx';

const MATERIALS = ['Linen', 'Velvet', 'Leather', 'Wool'];
const COLUMNS_PER_ROW = 4;

/** One cushion, in centimetres. Its grid is closed around the equator, and has a seam in its UVs there. */
function cushion(quads, place) {
  const rows = Math.max(2, 5 * Math.round(Math.sqrt(quads / COLUMNS_PER_ROW) / 5));
  const columns = Math.floor(quads / rows);
  const squared = (value) => Math.sign(value) * Math.abs(value) ** 0.6;
  const pointAt = (u, v) => {
    const around = u * 2 * Math.PI;
    const down = (0.01 + 0.98 * v) * Math.PI;
    const wrinkled = 1 + 0.004 * Math.sin(23 * around + 9 * Math.sin(7 * down + place)) * Math.sin(31 * down);
    const radius = 30 * wrinkled * squared(Math.sin(down));
    return [
      place * 62 + radius * squared(Math.cos(around)),
      20 + 20 * wrinkled * squared(Math.cos(down)),
      radius * squared(Math.sin(around)),
    ];
  };
  const direction = (from, to) => unit(to.map((value, axis) => value - from[axis]));
  const unit = ([x, y, z]) => [x, y, z].map((value) => value / Math.hypot(x, y, z));
  const [positions, normals, tangents] = [0, 1, 2].map(() => new Float64Array((rows + 1) * columns * 3));
  const uvs = new Float64Array((rows + 1) * (columns + 1) * 2);
  for (let row = 0; row <= rows; row++)
    for (let column = 0; column <= columns; column++) {
      const u = column / columns;
      const v = row / rows;
      uvs.set([u + 1e-4 * Math.sin(40 * v), 1 - v + 1e-4 * Math.sin(50 * u)], (row * (columns + 1) + column) * 2);
      if (column === columns) continue;
      const point = pointAt(u, v);
      const a = direction(point, pointAt(u + 1e-5, v));
      const b = direction(point, pointAt(u, v + 1e-5));
      const at = (row * columns + column) * 3;
      positions.set(point, at);
      tangents.set(a, at);
      normals.set(unit([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]), at);
    }
  const [corners, uvCorners] = [0, 1].map(() => new Int32Array(rows * columns * 4));
  for (let at = 0; at < corners.length; at++) {
    const row = Math.floor(at / 4 / columns) + ((at % 4) >> 1);
    const column = ((at >> 2) % columns) + (((at + 1) >> 1) & 1);
    corners[at] = row * columns + (column % columns);
    uvCorners[at] = row * (columns + 1) + column;
  }
  return { positions, normals, tangents, uvs, corners, uvCorners };
}

function* cushions({ triangles = 5_000_000, parts = 4 }) {
  for (let place = 0; place < parts; place++) yield cushion(triangles / 2 / parts, place);
}

/** The upper half of a cushion has one material, and the lower half the next. */
const slotOf = (quad, corners) => Number(quad * 8 >= corners.length);

function geometryRecords({ positions, normals, tangents, uvs, corners, uvCorners }) {
  const byCorner = (values) => {
    const spread = new Float64Array(corners.length * 3);
    for (let at = 0; at < spread.length; at++) spread[at] = values[corners[Math.floor(at / 3)] * 3 + (at % 3)];
    return spread;
  };
  const layer = (name, mapping, reference, arrays) => [
    `LayerElement${name}`,
    [0],
    [
      ['Name', ['']],
      ['MappingInformationType', [mapping]],
      ['ReferenceInformationType', [reference]],
      ...Object.entries(arrays).map(([key, array]) => [key, [array]]),
    ],
  ];
  const slots = new Int32Array(corners.length / 4).map((_, quad) => slotOf(quad, corners));
  return [
    ['Vertices', [positions]],
    ['PolygonVertexIndex', [corners.map((vertex, at) => (at % 4 === 3 ? ~vertex : vertex))]],
    layer('Normal', 'ByPolygonVertex', 'Direct', { Normals: byCorner(normals) }),
    layer('Tangent', 'ByPolygonVertex', 'Direct', { Tangents: byCorner(tangents) }),
    layer('UV', 'ByPolygonVertex', 'IndexToDirect', { UV: uvs, UVIndex: uvCorners }),
    layer('Material', 'ByPolygon', 'IndexToDirect', { Materials: slots }),
  ];
}

const MAPS = { DiffuseColor: 'colour', NormalMap: 'normal' };
const textureName = (material, map) => `textures/${material.toLowerCase()}_${map}.jpg`;

/** A woven colour map and a normal map for each material. */
export async function writeLargeTextures(folder, side = 8192) {
  mkdirSync(join(folder, 'textures'), { recursive: true });
  const data = Buffer.alloc(side * side * 3);
  for (const [index, material] of MATERIALS.entries())
    for (const map of Object.values(MAPS)) {
      const wave = Float32Array.from({ length: side }, (_, at) => Math.sin(at / (3 + index)) + Math.sin(at / 97));
      for (let y = 0, at = 0, seed = index + 1; y < side; y++)
        for (let x = 0; x < side; x++) {
          const grain = (seed = (Math.imul(seed, 1664525) + 1013904223) | 0) >> 29;
          const shade = 9 * wave[x] * wave[y] + grain;
          data[at++] = map === 'normal' ? 128 + 14 * wave[x] + grain : 190 - 35 * index + shade;
          data[at++] = map === 'normal' ? 128 + 14 * wave[y] + grain : 150 - 20 * index + shade;
          data[at++] = map === 'normal' ? 250 : 90 + 25 * index + shade;
        }
      await sharp(data, { raw: { width: side, height: side, channels: 3 } })
        .jpeg({ quality: 90 })
        .toFile(join(folder, textureName(material, map)));
    }
}

/** Writes pieces of text that together may be longer than a string can be. */
function writePieces(path, pieces) {
  const file = openSync(path, 'w');
  let waiting = '';
  for (const piece of pieces) {
    waiting += piece;
    if (waiting.length < 1e6) continue;
    writeFileSync(file, waiting);
    waiting = '';
  }
  writeFileSync(file, waiting);
  closeSync(file);
}

function* textOfRecords(records) {
  for (const [name, values = [], children] of records) {
    const [first] = values;
    if (ArrayBuffer.isView(first)) {
      yield `${name}: *${first.length} {\na: `;
      for (let at = 0; at < first.length; at += 200)
        yield `${at ? ',\n' : ''}${first.subarray(at, at + 200).map((value) => Math.round(value * 1e6) / 1e6)}`;
      yield '\n}\n';
      continue;
    }
    yield `${name}: ${values.map((value) => (typeof value === 'string' ? `"${value}"` : value)).join(', ')}`;
    if (children) yield ' {\n';
    yield* textOfRecords(children ?? []);
    yield children ? '}\n' : '\n';
  }
}

/** Options: `triangles`, `parts`, `text`, and `textured` if it should name the files of `writeLargeTextures`. */
export function writeLargeFbx(path, options = {}) {
  const objects = [];
  const connections = [];
  let last = 100n;
  const add = (type, name, kind, children) =>
    objects.push([type, [++last, `${type}::${name}`, kind], children]) && last;
  const materials = MATERIALS.map((name) => {
    const material = add('Material', name, '', [properties({ DiffuseColor: [0.8, 0.7, 0.6] })]);
    for (const [property, map] of options.textured ? Object.entries(MAPS) : []) {
      const names = ['FileName', 'RelativeFilename'].map((key) => [key, [textureName(name, map)]]);
      connections.push([add('Texture', `${name} ${map}`, '', names), material, property]);
    }
    return material;
  });
  cushions(options).forEach((part, place) => {
    const model = add('Model', `Cushion ${place + 1}`, 'Mesh', [properties({})]);
    connections.push([model, 0n], [add('Geometry', '', 'Mesh', geometryRecords(part)), model]);
    for (const slot of [0, 1]) connections.push([materials[(place + slot) % materials.length], model]);
  });
  const records = fbxFile({ objects, connections, settings: { UnitScaleFactor: 1 }, version: 7500 });
  if (options.text) writePieces(path, textOfRecords(records));
  else writeFileSync(path, fbxBinary(records, 7500));
}

const numbersAt = (values, index, width) =>
  Array.from(values.subarray(index * width, (index + 1) * width), (value) => value.toFixed(6)).join(' ');

/** Options: `triangles`, `parts`, and `normals`, which is true by default. */
export function writeLargeObj(path, { normals = true, ...options } = {}) {
  function* lines() {
    let place = 0;
    let vertices = 1;
    let uvs = 1;
    for (const part of cushions(options)) {
      yield `o Cushion ${++place}\ns 1\n`;
      for (const [keyword, values, width] of [
        ['v', part.positions, 3],
        ['vt', part.uvs, 2],
        ['vn', normals ? part.normals : [], 3],
      ])
        for (let at = 0; at < values.length / width; at++) yield `${keyword} ${numbersAt(values, at, width)}\n`;
      const corner = (at) =>
        `${vertices + part.corners[at]}/${uvs + part.uvCorners[at]}${normals ? `/${vertices + part.corners[at]}` : ''}`;
      for (let at = 0; at < part.corners.length; at += 4)
        yield `f ${corner(at)} ${corner(at + 1)} ${corner(at + 2)} ${corner(at + 3)}\n`;
      vertices += part.positions.length / 3;
      uvs += part.uvs.length / 2;
    }
  }
  writePieces(path, lines());
}

/** Options: `triangles`, `parts` and `text`. */
export function writeLargeStl(path, options = {}) {
  function* facets() {
    for (const { positions, corners } of cushions(options))
      for (let at = 0; at < corners.length; at += 4)
        for (const second of [1, 2]) yield [positions, [0, second, second + 1].map((corner) => corners[at + corner])];
  }
  function* lines() {
    yield 'solid cushions\n';
    for (const [positions, vertices] of facets()) {
      const loop = vertices.map((vertex) => `      vertex ${numbersAt(positions, vertex, 3)}\n`).join('');
      yield `  facet normal 0.000000 0.000000 0.000000\n    outer loop\n${loop}    endloop\n  endfacet\n`;
    }
    yield 'endsolid cushions\n';
  }
  if (options.text) return writePieces(path, lines());
  const bytes = Buffer.alloc(84 + 50 * (options.triangles ?? 5_000_000));
  let count = 0;
  for (const [positions, vertices] of facets()) {
    for (let at = 0; at < 9; at++)
      bytes.writeFloatLE(positions[vertices[Math.floor(at / 3)] * 3 + (at % 3)], 96 + count * 50 + at * 4);
    count++;
  }
  bytes.writeUInt32LE(count, 80);
  writeFileSync(path, bytes.subarray(0, 84 + 50 * count));
}
