// three.js's PLY loader has no limits, takes a file that is cut short, and reads no texture names or strips.
import type { Material } from '@gltf-transform/core';
import { createPrimitive } from '../../geometry/primitives';
import { sceneOf } from '../../geometry/surfaces';
import { clamp, toLinear, type Rgb } from '../../images/colour';
import { createDocument } from '../../io';
import { checkLimit } from '../../limits';
import { damagedFile, Refusal } from '../../refusal';
import { takeOffset } from '../far-origin';
import { hasColourMap, Materials } from '../materials';
import { damageMessages, importMessages } from '../messages';
import type { Stream } from '../polygons';
import { Z_UP_TO_Y_UP, type ParsedModel, type Source } from '../source';
import { groupsOf, meshOfGroup } from '../triangle-groups';
import { readBody, type Column, type Table } from './body';
import { triangulateFaces, type Faces } from './faces';
import { readHeader, type Header } from './header';
import { plyMessages } from './messages';

/** The names that programs give to each attribute's properties. */
const NAMES = {
  position: ['x y z'],
  normal: ['nx ny nz', 'normal_x normal_y normal_z'],
  uv: ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t', 'tx ty'],
  colour: ['red green blue', 'diffuse_red diffuse_green diffuse_blue', 'r g b'],
  alpha: ['alpha', 'diffuse_alpha', 'a'],
  face: ['vertex_indices vertex_index texcoord texnumber'],
};
const WANTED = new Set(Object.values(NAMES).flat().join(' ').split(' '));
const OF_SPLATS = /^(f_dc_0|scale_0|packed_position)$/;

/** Colours of vertices or of faces. `plain` is set if they are all the same. */
interface Paint {
  stream: () => Stream;
  plain?: Rgb;
}

function columnsOf(table: Table | undefined, attribute: keyof typeof NAMES): Column[] | undefined {
  return NAMES[attribute]
    .map((names) => names.split(' ').map((name) => table?.get(name)))
    .find((columns): columns is Column[] => columns.every((column) => column && !column.lengths));
}

function interleaved<T extends Float32Array | Float64Array>(Type: new (length: number) => T, columns: Column[]): T {
  const result = new Type(columns[0]!.values.length * columns.length);
  columns.forEach(({ values }, offset) => {
    for (let at = 0; at < values.length; at++) result[at * columns.length + offset] = values[at]!;
  });
  return result;
}

const isPlain = ({ values }: Column): boolean => values.every((value) => value === values[0]);

/** The value of full brightness. Programs also put bytes in floats and in wider integers. */
function fullOf(columns: Column[]): number {
  const passes = (limit: number) => columns.some(({ values }) => values.some((value) => value > limit));
  return passes(256) ? 65_535 : columns[0]!.type.startsWith('float') && !passes(2) ? 1 : 255;
}

function paintOf(source: Source, table: Table | undefined, picks: () => Int32Array): Paint | undefined {
  const columns = columnsOf(table, 'colour');
  if (!columns?.[0]!.values.length) return undefined;
  const full = fullOf(columns);
  const linear = (value: number): number => toLinear(clamp(value / full || 0));
  const [alpha] = columnsOf(table, 'alpha') ?? [];
  // Programs write 0, 1 or 255 for solid, and the tools that show scans ignore alpha.
  if (alpha?.values.some((value) => ![0, 1, 255, full].includes(value))) source.warn(plyMessages.vertexAlpha());
  return {
    stream() {
      const values = new Float32Array(columns[0]!.values.length * 4).fill(1);
      columns.forEach((column, channel) =>
        column.values.forEach((value, at) => (values[at * 4 + channel] = linear(value))),
      );
      return { values, picks: picks() };
    },
    plain: columns.every(isPlain) ? (columns.map(({ values }) => linear(values[0]!)) as Rgb) : undefined,
  };
}

/** MeshLab writes colours for both vertices and faces, of which one set is a plain default. */
function choosePaint(source: Source, tables: Map<string, Table>, { vertices, faces }: Faces): Paint | undefined {
  const paints = [
    paintOf(source, tables.get('vertex'), () => vertices),
    paintOf(source, tables.get('face'), () => vertices.map((_, corner) => Math.max(0, faces[Math.floor(corner / 3)]!))),
  ].filter((paint) => paint !== undefined);
  return paints.find(({ plain }) => !plain) ?? paints.find(({ plain }) => new Set(plain).size > 1) ?? paints[0];
}

function refuseWithoutFaces({ name: file, path }: Source, { elements }: Header): void {
  const countOf = (name: string): number => elements.findLast((element) => element.name === name)?.count ?? 0;
  checkLimit(path, 'triangles', countOf('face'));
  if (countOf('face') || countOf('tristrips')) return;
  if (!countOf('vertex') || countOf('edge')) throw new Refusal(importMessages.noSurfaces({ file }));
  const splats = elements.some(({ properties }) => properties.some(({ name }) => OF_SPLATS.test(name)));
  throw new Refusal(splats ? importMessages.gaussianSplats({ file }) : importMessages.pointCloud({ file }));
}

export async function readPly(source: Source): Promise<ParsedModel> {
  const bytes = Buffer.from(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
  const header = readHeader(source.path, bytes);
  refuseWithoutFaces(source, header);
  if (header.elements.some(({ name, count }) => name === 'edge' && count)) source.warnLeftOut('linesAndPoints');
  const tables = readBody(
    source,
    bytes,
    header,
    (element, name) => /^(vertex|face|tristrips)$/.test(element) && WANTED.has(name),
  );
  const vertexTable = tables.get('vertex');
  const faceTable = tables.get('face');
  const coordinates = columnsOf(vertexTable, 'position');
  if (!coordinates) throw damagedFile(source.path, damageMessages.vertexPosition());
  const positions = interleaved(Float64Array, coordinates);
  const faces = triangulateFaces(source.path, positions, faceTable, tables.get('tristrips'));
  const offset = takeOffset(positions, faces.vertices);

  const ofVertices = (attribute: 'normal' | 'uv'): Stream | undefined => {
    const columns = columnsOf(vertexTable, attribute);
    return columns && { values: interleaved(Float32Array, columns), picks: faces.vertices };
  };
  const streams = {
    POSITION: { values: positions, picks: faces.vertices },
    NORMAL: ofVertices('normal'),
    TEXCOORD_0: faces.uvs.some((uv) => uv >= 0)
      ? { values: faceTable!.get('texcoord')!.values, picks: faces.uvs }
      : ofVertices('uv'),
  };
  const textures = streams.TEXCOORD_0 ? header.textures : [];
  const textureNumbers = faceTable?.get('texnumber')?.values;
  const paint = choosePaint(source, tables, faces);
  const painted = paint && !paint.plain;
  let colours: Stream | undefined;

  const document = createDocument();
  const factory = new Materials(source, document);
  const materialOf = (texture?: string): Promise<Material> =>
    factory.create({
      name: texture && textures.length > 1 ? texture.replace(/^.*[/\\]|\.\w+$/g, '') : 'Material',
      colour: paint?.plain,
      vertexColoured: painted,
      byConvention: paint?.plain?.every((value) => !value) ? { blackVertexColours: { colour: undefined } } : undefined,
      maps: texture ? { colour: { references: [texture] } } : undefined,
    });
  const mesh = document.createMesh();
  const keys = faces.faces.map((face) => {
    const number = textureNumbers?.[face] ?? 0;
    return textures[number] ? number : -1;
  });
  for (const [number, triangles] of groupsOf(keys)) {
    const material = await materialOf(textures[number]);
    // A scan's vertex colours are a coarse copy of its texture.
    const textured = hasColourMap(material);
    if (painted && textured) source.warnLeftOut('vertexColours');
    const COLOR_0 = painted && !textured ? (colours ??= paint.stream()) : undefined;
    mesh.addPrimitive(createPrimitive(document, meshOfGroup({ ...streams, COLOR_0 }, triangles), material));
  }
  sceneOf(document).addChild(document.createNode().setMesh(mesh).setTranslation(offset));
  return { document, upright: header.fromBlender ? Z_UP_TO_Y_UP : undefined, uprightGuessed: true };
}
