// Which models of an FBX file are the product: not those that are hidden, or coarser levels of detail.
import type { Source } from '../source';
import { inputsOf, Properties, type FbxObject, type FbxScene } from './objects';
import { parentOf } from './transforms';
import { child } from './tree';

function* lineOf(model: FbxObject): Generator<FbxObject> {
  for (let each: FbxObject | undefined = model; each; each = parentOf(each)) yield each;
}

const isOff = ({ properties }: FbxObject, name: string): boolean => properties.number(name) === 0;
const isOnHiddenLayer = ({ outputs }: FbxObject): boolean =>
  outputs.some(({ object }) => object.kind === 'DisplayLayer' && isOff(object, 'Show'));

function isFromMax({ root }: FbxScene): boolean {
  const about = new Properties(child(child(root, 'FBXHeaderExtension'), 'SceneInfo'));
  return /3ds ?max/i.test(String(about.get('LastSaved|ApplicationName') ?? about.get('Original|ApplicationName')));
}

/**
 * `Show` hides only the model itself, as when 3ds Max hides a helper that visible parts hang from. `Visibility` hides
 * what is under it too, and so does a layer. But Blender hides each object by itself, and in Max each has its own layer.
 */
function hiddenTest(scene: FbxScene): (model: FbxObject) => boolean {
  const ownLayers = isFromMax(scene);
  return (model) => {
    if (isOff(model, 'Show')) return true;
    for (const each of lineOf(model)) {
      if (isOff(each, 'Visibility') || ((each === model || !ownLayers) && isOnHiddenLayer(each))) return true;
      if (scene.fromBlender || isOff(each, 'Visibility Inheritance')) break;
    }
    return false;
  };
}

const isLodGroup = (model: FbxObject): boolean =>
  [model, ...inputsOf(model, 'NodeAttribute')].some(({ kind }) => kind === 'LodGroup');

/** Each child of a LOD group is a level. The finest should be the first, but not every tool keeps them in order. */
function levelsOf(models: FbxObject[], trianglesOf: (model: FbxObject) => number): Map<FbxObject, boolean> {
  const groups = new Map<FbxObject, Map<FbxObject, number> | undefined>();
  for (const model of models)
    for (const level of lineOf(model)) {
      const group = parentOf(level);
      const sizes = group && groups.getOrInsertComputed(group, () => (isLodGroup(group) ? new Map() : undefined));
      sizes?.set(level, (sizes.get(level) ?? 0) + trianglesOf(model));
    }
  const isFinest = new Map<FbxObject, boolean>();
  for (const [group, sizes] of groups) {
    const levels = sizes ? inputsOf(group, 'Model').filter((level) => sizes.has(level)) : [];
    const [finest] = levels.toSorted((a, b) => sizes!.get(b)! - sizes!.get(a)!);
    for (const level of levels) isFinest.set(level, level === finest);
  }
  return isFinest;
}

/** `models` are those that have a mesh. If all of them are hidden, the file is taken to mean them. */
export function shownModels(
  source: Source,
  scene: FbxScene,
  models: FbxObject[],
  trianglesOf: (model: FbxObject) => number,
): FbxObject[] {
  const levels = levelsOf(models, trianglesOf);
  const isCoarse = (model: FbxObject): boolean => lineOf(model).some((each) => levels.get(each) === false);
  const kept = models.filter((model) => !isCoarse(model) || !source.follows('levelsOfDetail', model.name));
  const isHidden = hiddenTest(scene);
  // A LOD group hides the levels that are not on screen when the file is saved, which may be the finest.
  const hides = (model: FbxObject): boolean => {
    const level = lineOf(model).find((each) => levels.has(each));
    return isHidden(model) && (!level || !isHidden(level) || isHidden(parentOf(level)!));
  };
  return kept.every(hides) ? kept : kept.filter((model) => !hides(model) || !source.follows('hidden', model.name));
}
