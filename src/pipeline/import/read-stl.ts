import { baseName } from '../../contracts/files';
import { viewOf } from '../glb';
import { createPrimitive } from '../geometry/primitives';
import { sceneOf } from '../geometry/surfaces';
import { sequence } from '../geometry/triangles';
import { LINEAR_OF_BYTE, toLinear, type Rgb } from '../images/colour';
import { createDocument } from '../io';
import { checkLimit } from '../limits';
import { Refusal, truncatedFile } from '../refusal';
import { Materials } from './materials';
import { importMessages } from './messages';
import { modelText } from './model-text';
import { meshOfCorners, triangulate } from './polygons';
import { Z_UP_TO_Y_UP, type ParsedModel, type Source } from './source';
import { numbersOf, statementsOf } from './text-lines';

const HEADER_BYTES = 84;
const FACET_BYTES = 50;
const COLOUR_FLAG = 0x8000;

interface Solid {
  name: string;
  positions: ArrayLike<number>;
  colour?: Rgb;
  /** RGBA for each facet. */
  facetColours?: Float32Array;
}

function readText({ path }: Source, text: string): Solid[] {
  const solids: { name: string; positions: number[] }[] = [];
  let loop: number[] = [];
  let open = false;
  let vertices = 0;
  for (const statement of statementsOf(path, text)) {
    const { keyword, rest } = statement;
    if (keyword === 'solid' || (keyword === 'facet' && !solids.length))
      checkLimit(path, 'nodes', solids.push({ name: keyword === 'solid' ? rest : '', positions: [] }));
    if (keyword === 'facet' || keyword === 'endfacet') open = keyword === 'facet';
    if (keyword === 'vertex') checkLimit(path, 'triangles', ++vertices / 3);
    if (keyword === 'vertex') loop.push(...numbersOf(path, statement, 3).slice(0, 3));
    if (keyword !== 'endloop' && keyword !== 'endfacet') continue;
    for (const corner of triangulate(loop, sequence(loop.length / 3)))
      solids.at(-1)?.positions.push(...loop.slice(corner * 3, corner * 3 + 3));
    loop = [];
  }
  if (open || !/endsolid/i.test(text.slice(-2000))) throw truncatedFile(path);
  return solids;
}

/** Materialise marks its colours in the header. Other tools set each facet's top bit, and order the channels the other way. */
function readColours(bytes: Uint8Array, count: number): Pick<Solid, 'colour' | 'facetColours'> {
  const mark = Buffer.from(bytes.subarray(0, 80)).indexOf('COLOR=');
  const colour = mark < 0 ? undefined : ([6, 7, 8].map((at) => LINEAR_OF_BYTE[bytes[mark + at]!]!) as Rgb);
  const view = viewOf(bytes);
  const words = Uint16Array.from({ length: count }, (_, facet) =>
    view.getUint16(HEADER_BYTES + facet * FACET_BYTES + 48, true),
  );
  const hasOwn = (word: number): boolean => (colour ? word > 0 && word < COLOUR_FLAG : word >= COLOUR_FLAG);
  if (!words.some(hasOwn)) return { colour };
  const facetColours = new Float32Array(count * 4).fill(1);
  words.forEach((word, facet) => {
    const own = (colour ? [0, 5, 10] : [10, 5, 0]).map((shift) => toLinear(((word >> shift) & 31) / 31));
    facetColours.set(hasOwn(word) ? own : (colour ?? [0.6, 0.6, 0.6]), facet * 4);
  });
  return { colour, facetColours };
}

function readBinary({ path, bytes }: Source): Solid {
  const view = viewOf(bytes);
  const room = Math.floor((bytes.length - HEADER_BYTES) / FACET_BYTES);
  // Streaming exporters leave the count at zero.
  const count = room < 0 ? Infinity : view.getUint32(80, true) || room;
  if (count > room) throw new Refusal(importMessages.notStl({ file: baseName(path) }));
  checkLimit(path, 'triangles', count);
  const positions = new Float32Array(count * 9);
  for (let at = 0; at < positions.length; at++)
    positions[at] = view.getFloat32(HEADER_BYTES + Math.floor(at / 9) * FACET_BYTES + 12 + (at % 9) * 4, true);
  return { name: '', positions, ...readColours(bytes, count) };
}

export async function readStl(source: Source): Promise<ParsedModel> {
  // A binary file's header may start with "solid" too, so look for a text facet instead.
  const isText = /\bfacet\b[^\r\n]*[\r\n\s]+outer\s+loop/i.test(modelText(source.bytes.subarray(0, 4096)));
  const solids = isText ? readText(source, modelText(source.bytes)) : [readBinary(source)];
  const document = createDocument();
  const material = await new Materials(source, document).create({
    name: 'Material',
    colour: solids[0]?.colour,
    vertexColoured: solids[0]?.facetColours !== undefined,
  });
  for (const { name, positions, facetColours } of solids.filter((solid) => solid.positions.length)) {
    const picks = sequence(positions.length / 3);
    // The file's own normals are per facet, and often zero or wrong.
    const mesh = meshOfCorners({
      POSITION: { values: positions, picks },
      COLOR_0: facetColours && { values: facetColours, picks: picks.map((corner) => corner / 3) },
    });
    sceneOf(document).addChild(
      document
        .createNode(name)
        .setMesh(document.createMesh(name).addPrimitive(createPrimitive(document, mesh, material))),
    );
  }
  return { document, upright: Z_UP_TO_Y_UP, uprightGuessed: true };
}
