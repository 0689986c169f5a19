import { PropertyType, type Document, type Node } from '@gltf-transform/core';
import { prune } from '@gltf-transform/functions';
import { IDENTITY, invert, multiply, type Matrix } from '../../../contracts/affine';
import { nodesOf } from '../../../pipeline/geometry/surfaces';
import { Refusal } from '../../../pipeline/refusal';
import { choose, type PlacedPieces } from '../contract/choose';
import { prepareMessages } from '../contract/messages';
import { MAX_PIECES, type Pick, type Step } from '../contract/step';
import { flipFaces } from './flip';
import { cornersOf, piecesOfPart } from './part-mesh';
import { splitPart } from './split';

/** A step, with what finds its part in another conversion of the same upload, where keys and coordinates may differ. */
export interface RecordedStep {
  step: Step;
  name: string;
  triangles: number;
  /** Its place among the parts that have that name and that many triangles. */
  nth: number;
  /** Where the part's node stood. */
  world: Matrix;
}

function describe(node: Node): { name: string; triangles: number } {
  const mesh = node.getMesh()!;
  const corners = mesh.listPrimitives().reduce((sum, primitive) => sum + cornersOf(primitive), 0);
  return { name: node.getName() || mesh.getName(), triangles: corners / 3 };
}

const partsOf = (document: Document): Node[] => nodesOf(document).filter((node) => node.getMesh());

function partsLike(document: Document, wanted: { name: string; triangles: number }): Node[] {
  const namesakes = partsOf(document).filter((node) => describe(node).name === wanted.name);
  // A convention may add or remove faces.
  return namesakes.length === 1 ? namesakes : namesakes.filter((node) => describe(node).triangles === wanted.triangles);
}

function chosenAmong(pieces: PlacedPieces, picks: readonly Pick[]): Set<number> {
  const chosen = choose(pieces, picks);
  if (!chosen.size) throw new Refusal(prepareMessages.noneChosen());
  return chosen;
}

function splitAll(
  document: Document,
  node: Node,
  { list, ofTriangle }: PlacedPieces,
  step: Step & { name: string },
): void {
  // Pieces without any area come last. They stay with the largest.
  const count = list.filter(({ area }) => area > 0).length;
  if (count < 2) throw new Refusal(step.by === 'pieces' ? prepareMessages.onlyOne() : prepareMessages.onlyOneIsland());
  if (count > MAX_PIECES) throw new Refusal(prepareMessages.tooMany({ pieces: count, limit: MAX_PIECES }));
  const names = Array.from({ length: count - 1 }, (_, at) => `${step.name} ${at + 2}`);
  splitPart(document, node, (triangle) => (ofTriangle[triangle]! < count ? ofTriangle[triangle]! : 0), names);
}

/** It refuses before it changes anything. */
async function run(document: Document, node: Node, step: Step, toPicks: Matrix): Promise<void> {
  if (step.action === 'splitAll') splitAll(document, node, piecesOfPart(node, step.by, toPicks), step);
  else if (!step.picks) flipFaces(document, node, () => true);
  else {
    const pieces = piecesOfPart(node, step.by, toPicks);
    const chosen = chosenAmong(pieces, step.picks);
    const isChosen = (triangle: number): boolean => chosen.has(pieces.ofTriangle[triangle]!);
    if (step.action === 'flip') flipFaces(document, node, isChosen);
    else if (pieces.list.every(({ area }, at) => !area || chosen.has(at)))
      throw new Refusal(prepareMessages.allChosen());
    else splitPart(document, node, (triangle) => Number(isChosen(triangle)), [step.name]);
  }
  const { MESH, PRIMITIVE, PRIMITIVE_TARGET, ACCESSOR } = PropertyType;
  await document.transform(
    prune({ propertyTypes: [MESH, PRIMITIVE, PRIMITIVE_TARGET, ACCESSOR], keepAttributes: true }),
  );
}

/** Applies a step to a stored source. */
export async function applyStep(document: Document, step: Step): Promise<RecordedStep> {
  const node = document.getRoot().listNodes()[step.part];
  if (!node || !partsOf(document).includes(node)) throw new Refusal(prepareMessages.noPart({ key: step.part }));
  const part = describe(node);
  const recorded = { step, ...part, nth: partsLike(document, part).indexOf(node), world: node.getWorldMatrix() };
  await run(document, node, step, IDENTITY);
  return recorded;
}

/** Applies it again to a new conversion. One that no longer fits is skipped, and the editor names it as lost. */
export async function replayStep(document: Document, { step, nth, world, ...part }: RecordedStep): Promise<void> {
  const node = partsLike(document, part)[nth];
  if (!node) return;
  try {
    await run(document, node, step, multiply(world, invert(node.getWorldMatrix())));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
