// A composed prim is a tree of sites: places in stacks of layers, joined by arcs such as references.
import type { Budget } from './budget';
import type { ArcKind, Layer, ListEdit, PrimSpec, Timing } from './layer';
import type { Stack } from './layers';

export interface Site {
  stack: Stack;
  path: string;
  specs: { spec: PrimSpec; layer: Layer; timing: Timing }[];
  /** The strongest first. */
  arcs: Arc[];
}

export interface Arc {
  kind: ArcKind | 'variant';
  site: Site;
  /** What is at `from` in the target appears at `to`. */
  from: string;
  to: string;
  /** Within one stack, every other path keeps its meaning. */
  isLocal: boolean;
  timing: Timing;
}

/** One step on the way from a prim's own site to another. */
export interface Link {
  site: Site;
  arc: Arc;
}

const STRENGTH = { inherits: 0, variant: 1, references: 2, payload: 3, specializes: 4 };

export const isWithin = (path: string, ancestor: string): boolean =>
  path.startsWith(ancestor) && '/.'.includes(path[ancestor.length] ?? '/');

/** A path of an arc's target, as the site that has the arc names it. */
export function mapped({ from, to, isLocal }: Arc, path: string): string | undefined {
  if (isWithin(path, from)) return to + path.slice(from.length);
  return isLocal ? path : undefined;
}

/** Of two arcs of one kind, the one that was made on a deeper prim is stronger, and then the earlier. */
export function addArc(site: Site, arc: Arc): Arc {
  const isStronger = (other: Arc): boolean =>
    (STRENGTH[other.kind] - STRENGTH[arc.kind] || arc.to.length - other.to.length) <= 0;
  site.arcs.splice(site.arcs.findLastIndex(isStronger) + 1, 0, arc);
  return arc;
}

export function childSite({ stack, path, specs, arcs }: Site, name: string, budget: Budget): Site {
  budget.spend('records', specs.length || 1);
  const child: Site = { stack, path: `${path}/${name}`, specs: [], arcs: [] };
  for (const { spec: parent, layer, timing } of specs) {
    const spec = parent.children?.get(name);
    if (spec) child.specs.push({ spec, layer, timing });
  }
  for (const arc of arcs) {
    const site = childSite(arc.site, name, budget);
    if (site.specs.length || site.arcs.length) child.arcs.push({ ...arc, site });
  }
  return child;
}

/** Every site of a tree, the strongest first. What a prim specializes is weaker than all the rest. */
export function sitesOf(root: Site, budget: Budget): { site: Site; above: Link[] }[] {
  const sites: { site: Site; above: Link[] }[] = [];
  const waiting = [{ site: root, above: [] as Link[] }];
  function visit(site: Site, above: Link[]): void {
    sites.push({ site, above });
    budget.spend('records', site.arcs.length);
    for (const arc of site.arcs) {
      if (arc.kind === 'specializes') waiting.push({ site: arc.site, above: [...above, { site, arc }] });
      else visit(arc.site, [...above, { site, arc }]);
    }
  }
  for (const { site, above } of waiting) visit(site, above);
  return sites;
}

/** Applies edits, which come strongest first, to an empty list. Each item keeps the origin of its edit. */
export function edited<T, Origin>(
  edits: { edit: ListEdit<T> | undefined; origin: Origin }[],
  keyOf: (item: T, origin: Origin) => string,
  budget: Budget,
): { item: T; origin: Origin }[] {
  let list = new Map<string, { item: T; origin: Origin }>();
  for (const { edit, origin } of edits.toReversed()) {
    if (!edit) continue;
    const entries = (items: T[] = []) => new Map(items.map((item) => [keyOf(item, origin), { item, origin }]));
    const first = entries(edit.explicit ?? edit.prepend);
    const last = entries([...(edit.add ?? []), ...(edit.append ?? [])]);
    const deleted = entries(edit.delete);
    const kept = edit.explicit
      ? []
      : [...list].filter(([key]) => !first.has(key) && !last.has(key) && !deleted.has(key));
    list = new Map([...first, ...kept, ...last]);
    budget.spend('records', list.size + deleted.size);
  }
  return [...list.values()];
}
