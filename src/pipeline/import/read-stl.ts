import { viewOf } from '../glb';
import { release } from '../geometry/corners';
import { NumberList } from './number-list';
import { createPrimitive } from '../geometry/primitives';
import { sceneOf } from '../geometry/surfaces';
import { sequence } from '../geometry/triangles';
import { LINEAR_OF_BYTE, toLinear, type Rgb } from '../images/colour';
import { createDocument } from '../io';
import { checkLimit } from '../limits';
import { damagedFile, Refusal, truncatedFile } from '../refusal';
import { takeOffset } from './far-origin';
import { Materials } from './materials';
import { damageMessages, importMessages, warningMessages } from './messages';
import { modelText } from './model-text';
import { meshOfCorners, triangulate } from './polygons';
import { Z_UP_TO_Y_UP, type ParsedModel, type Source } from './source';
import { Lines } from './text-lines';

const HEADER_BYTES = 84;
const FACET_BYTES = 50;
const COLOUR_FLAG = 0x8000;

interface Solid {
  name: string;
  positions: Float32Array | Float64Array;
  colour?: Rgb;
  /** RGBA for each facet. */
  facetColours?: Float32Array;
}

function readText({ path, bytes }: Source): Solid[] {
  const starts: { name: string; start: number }[] = [];
  const positions = new NumberList(Float64Array);
  const point = new Float64Array(3);
  const lines = new Lines(path, bytes);
  let loopStart = 0;
  let inFacet = false;
  let ended = false;

  function closeLoop(): void {
    const corners = (positions.length - loopStart) / 3;
    if (corners > 0 && corners < 3) throw damagedFile(path, damageMessages.facetCorners({ line: lines.line }));
    if (corners > 3) {
      const loop = positions.array.slice(loopStart);
      positions.length = loopStart;
      for (const corner of triangulate(loop, sequence(corners)))
        for (let axis = 0; axis < 3; axis++) positions.push(loop[corner * 3 + axis]!);
    }
    loopStart = positions.length;
  }

  while (lines.next()) {
    if (lines.is('vertex')) {
      lines.point(point);
      for (let axis = 0; axis < 3; axis++) positions.push(point[axis]!);
      checkLimit(path, 'triangles', positions.length / 9);
      ended = false;
    } else if (lines.is('endloop') || lines.is('endfacet') || lines.is('facet')) {
      closeLoop();
      inFacet = !lines.is('endfacet');
      ended = false;
    } else if (lines.is('solid')) {
      closeLoop();
      checkLimit(path, 'nodes', starts.push({ name: lines.rest(), start: positions.length }));
      ended = false;
    } else if (!lines.is('outer')) {
      // Some exporters write "end solid". The first letters of "solid" are those of one that was cut off.
      const text = `${lines.keyword()}${lines.rest().slice(0, 5).toLowerCase()}`;
      if (text.startsWith('endsolid')) ended = true;
      else if (text && 'solid'.startsWith(text)) ended = false;
    }
  }
  if (inFacet || !ended) throw truncatedFile(path);
  closeLoop();
  if (starts[0]?.start !== 0) starts.unshift({ name: '', start: 0 });
  return starts.map(({ name, start }, at) => ({
    name,
    positions: positions.array.subarray(start, starts[at + 1]?.start),
  }));
}

/** Materialise marks its colours in the header. Other tools set each facet's top bit, and order the channels the other way. */
function readColours(bytes: Uint8Array, count: number): Pick<Solid, 'colour' | 'facetColours'> {
  const mark = Buffer.from(bytes.subarray(0, 80)).indexOf('COLOR=');
  const colour = mark < 0 ? undefined : ([6, 7, 8].map((at) => LINEAR_OF_BYTE[bytes[mark + at]!]!) as Rgb);
  const view = viewOf(bytes);
  const words = new Uint16Array(count).map((_, facet) => view.getUint16(HEADER_BYTES + facet * FACET_BYTES + 48, true));
  const hasOwn = (word: number): boolean => (colour ? word > 0 && word < COLOUR_FLAG : word >= COLOUR_FLAG);
  if (!words.some(hasOwn)) return { colour };
  const facetColours = new Float32Array(count * 4).fill(1);
  words.forEach((word, facet) => {
    const own = (colour ? [0, 5, 10] : [10, 5, 0]).map((shift) => toLinear(((word >> shift) & 31) / 31));
    facetColours.set(hasOwn(word) ? own : (colour ?? [0.6, 0.6, 0.6]), facet * 4);
  });
  return { colour, facetColours };
}

/** Streaming exporters leave the count at zero, and some get it too low. Then the file's length tells. */
function countFacets(source: Source): number {
  const { bytes, name: file } = source;
  const room = (bytes.length - HEADER_BYTES) / FACET_BYTES;
  const stated = room < 0 ? Infinity : viewOf(bytes).getUint32(80, true);
  if (stated > room || (!stated && !Number.isInteger(room))) throw new Refusal(importMessages.notStl({ file }));
  const rest = bytes.subarray(HEADER_BYTES + stated * FACET_BYTES);
  // Padding repeats one byte.
  if (rest.length < FACET_BYTES || rest.every((byte) => byte === rest[0])) return stated;
  if (Number.isInteger(room)) return room;
  source.warn(warningMessages.dataAfterEnd({ file }));
  return stated;
}

function readBinary(source: Source): Solid {
  const view = viewOf(source.bytes);
  const count = countFacets(source);
  checkLimit(source.path, 'triangles', count);
  const positions = new Float32Array(count * 9);
  for (let facet = 0; facet < count; facet++)
    for (let at = 0; at < 9; at++)
      positions[facet * 9 + at] = view.getFloat32(HEADER_BYTES + facet * FACET_BYTES + 12 + at * 4, true);
  return { name: '', positions, ...readColours(source.bytes, count) };
}

export async function readStl(source: Source): Promise<ParsedModel> {
  // A binary file's header may start with "solid" too, so look for a text facet instead.
  const isText = /\bfacet\b[^\r\n]*[\r\n\s]+outer\s+loop/i.test(modelText(source.bytes.subarray(0, 4096)));
  const solids = isText ? readText(source) : [readBinary(source)];
  const document = createDocument();
  const material = await new Materials(source, document).create({
    name: 'Material',
    colour: solids[0]?.colour,
    vertexColoured: solids[0]?.facetColours !== undefined,
  });
  for (const { name, positions, facetColours } of solids.filter((solid) => solid.positions.length)) {
    const offset = takeOffset(positions);
    const picks = sequence(positions.length / 3);
    // The file's own normals are per facet, and often zero or wrong.
    const mesh = meshOfCorners({
      POSITION: { values: positions, picks },
      COLOR_0: facetColours && { values: facetColours, picks: picks.map((corner) => corner / 3) },
    });
    release(picks, facetColours);
    sceneOf(document).addChild(
      document
        .createNode(name)
        .setTranslation(offset)
        .setMesh(document.createMesh(name).addPrimitive(createPrimitive(document, mesh, material))),
    );
  }
  release(solids.findLast((solid) => solid.positions.length)?.positions);
  return { document, upright: Z_UP_TO_Y_UP, uprightGuessed: true };
}
