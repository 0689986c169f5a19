// The models of an FBX file as glTF nodes, and their movements.
import type { Document, Node } from '@gltf-transform/core';
import { vec3 } from 'gl-matrix';
import type { Vector } from '../../../contracts/facts';
import { sceneOf } from '../../geometry/surfaces';
import { checkLimit } from '../../limits';
import type { Source } from '../source';
import type { Clip } from './animations';
import { allOf, type FbxObject, type FbxScene } from './objects';
import { AT_REST, movedOrigin, parentOf, placementsOf, type Placement } from './transforms';

const PATHS = ['translation', 'rotation', 'scale'] as const;
/** Keys are single precision, in which a larger translation would tremble. */
const LARGE = 1000;

type Placements = ReturnType<typeof placementsOf>;

export const place = (node: Node, { translation, rotation, scale }: Placement): Node =>
  node.setTranslation(translation).setRotation(rotation).setScale(scale);

const shift = (translation: Vector): Placement => ({ translation, rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
const isLarge = (vector: Vector): boolean => vec3.length(vector) > LARGE;

/**
 * How a model's placement is spread over nodes, outermost first. Most need one. A model that moves far from the origin
 * gets still nodes before and after, which hold its distance and its pivot, so that its keys stay small.
 */
function splitter(model: FbxObject, rest: Placements, frames: Placements[]): (placements: Placements) => Placement[] {
  const twoNodes = rest.needsOuter || frames.some(({ needsOuter }) => needsOuter);
  const pivot = model.properties.vector('RotationPivot');
  const own = ({ outer, inner }: Placements): Placement[] => {
    const nodes = twoNodes ? [outer, inner] : [{ ...inner, translation: outer.translation }];
    if (!frames.length || !pivot || !isLarge(pivot)) return nodes;
    const { translation } = movedOrigin(outer, movedOrigin(inner, pivot).translation);
    return [...nodes.with(0, { ...nodes[0]!, translation }), shift(vec3.negate([0, 0, 0], pivot) as Vector)];
  };
  const anchor = own(rest)[0]!.translation;
  if (!frames.length || !isLarge(anchor)) return own;
  return (placements) => {
    const [first, ...others] = own(placements);
    const translation = vec3.subtract([0, 0, 0], first!.translation, anchor) as Vector;
    return [shift(anchor), { ...first!, translation }, ...others];
  };
}

/** Returns each model's own node, which holds its mesh and its children. */
export function buildHierarchy(
  source: Source,
  scene: FbxScene,
  document: Document,
  clips: Clip[],
): Map<FbxObject, Node> {
  const models = allOf(scene, 'Model');
  checkLimit(source.path, 'nodes', models.length);
  for (const model of models)
    for (let above = parentOf(model), depth = 1; above; above = parentOf(above))
      checkLimit(source.path, 'nodeDepth', depth++);

  // A child may have to cancel its parent's animated scale.
  const clipsOf = (model: FbxObject): Clip[] =>
    clips.filter((clip) => clip.moves(model) || clip.moves(parentOf(model) ?? model));
  for (const model of models) for (const clip of clipsOf(model)) clip.reserve(PATHS.length);

  const built = new Map(
    models.map((model) => {
      const rest = placementsOf(model, AT_REST);
      const baked = new Map(clipsOf(model).map((clip) => [clip, clip.bake((moment) => placementsOf(model, moment))]));
      const split = splitter(model, rest, [...baked.values()].flat());
      const nodes = split(rest).map((placement) => place(document.createNode(model.name), placement));
      return [model, { nodes, rest, baked, split }];
    }),
  );
  const nodeOf = (model: FbxObject): Node => built.get(model)!.nodes.at(-1)!;
  for (const [model, { nodes }] of built) {
    const parent = parentOf(model);
    nodes.forEach((node, at) => (nodes[at - 1] ?? (parent ? nodeOf(parent) : sceneOf(document))).addChild(node));
  }
  for (const clip of clips)
    for (const { nodes, rest, baked, split } of built.values()) {
      const frames = baked.get(clip)?.map(split);
      if (!frames) continue;
      split(rest).forEach((still, at) => {
        for (const path of PATHS)
          clip.addTrack(
            nodes[at]!,
            path,
            frames.map((frame) => frame[at]![path]),
            still[path],
          );
      });
    }
  return new Map(models.map((model) => [model, nodeOf(model)]));
}
