import type { Animation, Document, Node, Skin } from '@gltf-transform/core';
import type { ArOptions } from '../../../contracts/outputs';
import type { Vector } from '../../../contracts/facts';
import { trianglesDrawn } from '../../audit/facts';
import { movements, startsAtRest } from '../../geometry/pose';
import { isTriangles } from '../../geometry/primitives';
import { centreOf, modelBounds, sizeOf, surfacesOf, type Surface } from '../../geometry/surfaces';
import { concatenate, triangleCount, weld } from '../../geometry/triangles';
import { looksOf, type Look } from '../../images/look';
import { MAX_SIDE } from '../../images/pixels';
import { findLayers, lockedBy } from '../../optimise/layers';
import { lightened } from '../../optimise/lighten';
import { simplifyTo } from '../../optimise/simplify';
import { lossMessages } from '../messages';
import { atSpeed } from './at-speed';
import { boundInPlace, type Binds } from './bind-space';
import { heldPose } from './held-pose';
import { materialLabel, type Losses } from './losses';
import { toOneUvSet, type Baked } from './one-uv-set';

/** A model as both AR viewers can draw it: no instances, mirrors, morphs or vertex colours, and one UV set. */
export interface ArScene {
  parts: Baked<Surface>[];
  animation?: Animation;
  binds: Binds;
  /** Moves the model to where it touches the floor or the wall. */
  offset: Vector;
  wall: boolean;
}

const MAX_JOINTS = 254;
const MAX_BAKED_PIXELS = 8 * MAX_SIDE ** 2;
/** A rug at height zero would flicker against Quick Look's shadow. */
const FLAT_LIFT = 0.001;
const FLAT_HEIGHT = 0.03;

/** By the last word of a material extension's name. */
const EFFECT_LOSSES: Record<string, typeof lossMessages.sheen> = {
  sheen: lossMessages.sheen,
  transmission: lossMessages.glass,
  iridescence: lossMessages.iridescence,
  anisotropy: lossMessages.anisotropy,
  specular: lossMessages.specular,
  diffuse_transmission: lossMessages.translucency,
};

function addMaterialLosses(look: Look, losses: Losses): void {
  for (const describe of look.effects.flatMap((effect) => EFFECT_LOSSES[effect] ?? []))
    losses.add(describe({ material: materialLabel(look) }));
  if (look.clearcoat) losses.add(lossMessages.clearcoat({ material: materialLabel(look) }), 'android');
}

function chooseAnimation(document: Document, wanted: ArOptions['animation'], losses: Losses): Animation | undefined {
  const root = document.getRoot();
  const all = root.listAnimations();
  // Quick Look shows the first frame, so prefer an animation that starts at rest, where the product has its stated size.
  const animation =
    wanted === null ? undefined : wanted === undefined ? (all.find(startsAtRest) ?? all[0]) : all[wanted];
  if (!animation) return undefined;
  if (all.length > 1) losses.add(lossMessages.oneAnimation({ animations: all.length }));
  if (new Set(root.listSkins().flatMap((skin) => skin.listJoints())).size > MAX_JOINTS) {
    losses.add(lossMessages.tooManyJoints({ limit: MAX_JOINTS }));
    return undefined;
  }
  return movements(animation).length ? animation : undefined;
}

/** Keeps each vertex's four strongest joints, with weights that add up to one. */
function withFourWeights(surface: Surface): Surface {
  if (!surface.skin) return surface;
  const { JOINTS_0, WEIGHTS_0, JOINTS_1, WEIGHTS_1, ...others } = surface.attributes;
  const joints = new Float32Array(JOINTS_0!.length);
  const weights = new Float32Array(JOINTS_0!.length);
  for (let at = 0; at < joints.length; at += 4) {
    const pairs = [0, 1, 2, 3].flatMap((slot) => [
      [JOINTS_0![at + slot]!, WEIGHTS_0![at + slot]!],
      [JOINTS_1?.[at + slot] ?? 0, WEIGHTS_1?.[at + slot] ?? 0],
    ]);
    const strongest = pairs.toSorted((a, b) => b[1]! - a[1]!).slice(0, 4);
    const total = strongest.reduce((sum, [, weight]) => sum + weight!, 0);
    joints.set(
      strongest.map(([joint, weight]) => (weight ? joint! : 0)),
      at,
    );
    weights.set(total ? strongest.map(([, weight]) => weight! / total) : [1, 0, 0, 0], at);
  }
  return { ...surface, attributes: { ...others, JOINTS_0: joints, WEIGHTS_0: weights } };
}

/** Merges surfaces by material and moving part, to save draw calls. */
function merged(surfaces: Iterable<Surface>): Surface[] {
  const groups = new Map<Surface['material'], Map<Node | Skin | undefined, Surface[]>>();
  for (const surface of surfaces) {
    const byOwner = groups.get(surface.material) ?? groups.set(surface.material, new Map()).get(surface.material)!;
    const owner = surface.skin ?? surface.anchor;
    if (!byOwner.get(owner)?.push(surface)) byOwner.set(owner, [surface]);
  }
  return [...groups.values()].flatMap((byOwner) =>
    [...byOwner.values()].map((group) => withFourWeights(weld(concatenate(group)))),
  );
}

/** Reads the document once, and returns a function that makes the scene within a number of triangles. */
export async function prepareAr(
  source: Document,
  options: ArOptions,
  losses: Losses,
): Promise<(maxTriangles: number, stepLosses: Losses) => Promise<ArScene>> {
  const { animation: wanted, heldAt, speed = 1 } = options;
  const light = await lightened(source);
  const document = heldAt ? heldPose(light, wanted ?? 0, heldAt) : atSpeed(light, speed);
  const primitives = document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());
  if (!primitives.every(isTriangles)) losses.add(lossMessages.linesAndPoints());
  if (primitives.some((primitive) => primitive.listTargets().length)) losses.add(lossMessages.morphTargets());
  const animation = chooseAnimation(document, heldAt ? null : wanted, losses);
  const moving = animation && new Set(movements(animation).map(({ node }) => node));
  const { surfaces, binds } = boundInPlace(merged(surfacesOf(document, { moving })));
  const looks = await looksOf(surfaces.map(({ material }) => material));
  for (const look of looks.values()) addMaterialLosses(look, losses);

  // Any part may get textures of its own, so each has an equal share of the memory.
  const bakedSide = Math.min(MAX_SIDE, 2 ** Math.floor(Math.log2(Math.sqrt(MAX_BAKED_PIXELS / surfaces.length))));

  const bounds = modelBounds(document);
  const [x, , z] = centreOf(bounds);
  const wall = options.wall ?? false;
  const offset: Vector = [
    -x,
    (!wall && sizeOf(bounds)[1] < FLAT_HEIGHT ? FLAT_LIFT : 0) - bounds.min[1],
    wall ? -bounds.min[2] : -z,
  ];

  return async (maxTriangles, stepLosses) => {
    const layers = triangleCount(surfaces) > maxTriangles ? findLayers(() => surfaces) : undefined;
    const reduced = await simplifyTo(surfaces, maxTriangles, (mesh) => lockedBy(layers?.(mesh)));
    if (reduced !== surfaces || light !== source)
      stepLosses.add(lossMessages.meshReduced({ from: trianglesDrawn(source), to: triangleCount(reduced) }));
    return {
      parts: reduced.map((mesh) => toOneUvSet({ mesh, look: looks.get(mesh.material)! }, bakedSide, stepLosses)),
      animation,
      binds,
      offset,
      wall,
    };
  };
}
