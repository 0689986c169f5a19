import { createDocument } from '../../io';
import { checkLimit } from '../../limits';
import { Refusal } from '../../refusal';
import { checkAssembly } from '../assembly';
import { importMessages } from '../messages';
import { Y_UP, Z_UP_TO_Y_UP, type ParsedModel, type Source } from '../source';
import type { Timeline } from './animation';
import { Composer } from './compose';
import { trianglesIn } from './faces';
import type { Layer, Numbers } from './layer';
import { Layers, timeCodesPerSecond } from './layers';
import { Meshes } from './meshes';
import { HIDINGS, isDrawn, PartFinder, type Part } from './parts';
import { Prim } from './prim';
import { SceneBuilder } from './scene';
import { trianglesInShape } from './shapes';
import { stepsFor, subdivisionOf } from './subdivision';

function timelineOf(layer: Layer): Timeline {
  const start = Number.isFinite(layer.startTimeCode) ? layer.startTimeCode! : 0;
  const end = layer.endTimeCode !== undefined && layer.endTimeCode > start ? layer.endTimeCode : Infinity;
  return { start, end, timeCodesPerSecond: timeCodesPerSecond(layer) };
}

/** What is hidden is shown if the user asks for it, or if the file has nothing else. */
function findParts(source: Source, root: Prim): Part | undefined {
  let finder = new PartFinder(source.path, []);
  let part = finder.find(root);
  const showsAll = part && [...finder.hidden].map((name) => source.follows('hidden', name)).includes(false);
  for (
    let kinds = showsAll ? HIDINGS.length : 1;
    kinds <= HIDINGS.length && finder.hidden.size && (showsAll || !part);
    kinds++
  ) {
    finder = new PartFinder(source.path, HIDINGS.slice(0, kinds));
    part = finder.find(root);
  }

  const file = source.name;
  if (!part && finder.types.values().some((type) => type.startsWith('ParticleField')))
    throw new Refusal(importMessages.gaussianSplats({ file }));
  if (!part && finder.types.has('Points')) throw new Refusal(importMessages.pointCloud({ file }));
  for (const note of finder.notes.values()) source.warn(note);
  return part;
}

/** Checks the model against the limits, and returns how often its cages can be subdivided. */
function checkSize({ path }: Source, root: Part): number {
  const counted = new Map<Numbers, number>();
  function trianglesOf(part: Part): number {
    if (!isDrawn(part)) return 0;
    if (part.prim.type !== 'Mesh') return trianglesInShape(part.prim);
    return counted.getOrInsertComputed(part.prim.numbers('faceVertexCounts') ?? [], trianglesIn);
  }
  const total = (count: (part: Part) => number): number => checkAssembly(path, root, ({ children }) => children, count);
  const all = total(trianglesOf);
  const inCages = total((part) => (subdivisionOf(part.prim) ? trianglesOf(part) : 0));
  const steps = stepsFor(inCages);
  checkLimit(path, 'triangles', all + inCages * (4 ** steps - 1));
  return steps;
}

/** Every root prim is drawn, as in OpenUSD: some exporters name just the first of several as the default. */
export async function readUsd(source: Source): Promise<ParsedModel> {
  const layers = await Layers.open(source);
  const composer = new Composer(source, layers);
  const timeline = timelineOf(layers.root);
  const root = new Prim({ composer, start: timeline.start }, composer.rootOf(layers.stackOf(layers.root)));
  const document = createDocument();
  const part = findParts(source, root);
  if (part) {
    const meshes = new Meshes(source, document, layers, checkSize(source, part));
    await new SceneBuilder(source, document, meshes, timeline).build(part);
  }
  const { metersPerUnit = 0, upAxis } = layers.root;
  return {
    document,
    metresPerUnit: metersPerUnit > 1e-12 && metersPerUnit < 1e12 ? metersPerUnit : undefined,
    defaultUnit: 'cm',
    upright: upAxis?.toUpperCase() === 'Z' ? Z_UP_TO_Y_UP : Y_UP,
  };
}
