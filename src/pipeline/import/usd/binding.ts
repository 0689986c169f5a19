// Which material a mesh, or a subset of its faces, is bound to.
import type { Prim } from './prim';
import { isWithin } from './sites';

/** Plinth draws what a preview does. A material for final renders is better than none. */
const PURPOSES = [':preview', '', ':full'];

const bindingNames = new WeakMap<Prim, string[]>();

/** The nearest of a collection's paths decides. */
function isInCollection(prim: Prim, collectionPath: string): boolean {
  const owner = prim.find(collectionPath);
  const collection = collectionPath.split('.')[1];
  const nearest = (list: string): number =>
    (owner?.targets(`${collection}:${list}`) ?? []).reduce(
      (most, path) => (isWithin(prim.path, path) ? Math.max(most, path.length) : most),
      0,
    );
  return nearest('includes') > nearest('excludes');
}

/** The binding that `holder` has for `prim`. A collection's is stronger than its own. */
function bindingAt(holder: Prim, prim: Prim, purpose: string): { name: string; path: string } | undefined {
  const names = bindingNames.getOrInsertComputed(holder, () =>
    holder.names('properties').filter((name) => name.startsWith('material:binding')),
  );
  if (!names.length) return undefined;
  holder.stage.composer.budget.spend('records', names.length / 10);
  for (const name of names) {
    if (name.slice(0, name.lastIndexOf(':')) !== `material:binding:collection${purpose}`) continue;
    const [collection, path] = holder.targets(name);
    if (collection && path && isInCollection(prim, collection)) return { name, path };
  }
  const name = `material:binding${purpose}`;
  const [path] = holder.targets(name);
  return path ? { name, path } : undefined;
}

/** The material's path. The nearest binding wins, unless one above says that it is stronger. */
export function boundMaterial(prim: Prim): string | undefined {
  for (const purpose of PURPOSES) {
    let path: string | undefined;
    for (const holder of prim.lineage()) {
      const binding = bindingAt(holder, prim, purpose);
      if (binding && (!path || holder.setting(binding.name, 'bindMaterialAs') === 'strongerThanDescendants'))
        ({ path } = binding);
    }
    if (path) return path;
  }
  return undefined;
}
