// USD's composition: which specs, in which layers, have a say about a prim, and in what order of strength.
import { baseName } from '../../../contracts/files';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import type { Source } from '../source';
import { Budget } from './budget';
import { SAME_TIMING, type ArcKind, type Layer, type Target } from './layer';
import { timingBetween, within, type Layers, type Stack } from './layers';
import { usdMessages } from './messages';
import { addArc, childSite, edited, isWithin, mapped, sitesOf, type Link, type Site } from './sites';

const ARC_KINDS: ArcKind[] = ['inherits', 'references', 'payload', 'specializes'];

export class Composer {
  readonly budget: Budget;
  private readonly ancestors = new Map<Stack, Map<string, Site | 'open'>>();
  private depth = 0;

  constructor(
    private readonly source: Source,
    private readonly layers: Layers,
  ) {
    this.budget = new Budget(source.path);
  }

  rootOf(stack: Stack): Site {
    return { stack, path: '', specs: stack.map((entry) => ({ ...entry, spec: entry.layer.root })), arcs: [] };
  }

  /** A child has what its parent's arcs bring, then arcs of its own, and last the variants that any of them choose. */
  child(parent: Site, name: string): Site {
    const site = childSite(parent, name, this.budget);
    this.expandAll(site, []);
    const done = new Map<Site, Set<string>>();
    while (this.addVariant(site, done));
    return site;
  }

  private expandAll(site: Site, above: Link[]): void {
    const inherited = [...site.arcs];
    this.expand(site, above);
    for (const arc of inherited) this.expandAll(arc.site, [...above, { site, arc }]);
  }

  private expand(site: Site, above: Link[]): void {
    this.budget.check('nodeDepth', above.length);
    if (!site.specs.some(({ spec }) => spec.arcs)) return;
    for (const kind of ARC_KINDS) {
      const edits = site.specs.map(({ spec, layer }) => ({ edit: spec.arcs?.[kind], origin: layer }));
      const keyOf = ({ asset, path, offset }: Target): string => `${asset}@${path}@${offset}`;
      for (const { item, origin } of edited(edits, keyOf, this.budget)) {
        if (kind === 'references' || kind === 'payload') this.addReference(site, above, kind, item, origin);
        else this.addClass(site, above, kind, item.path);
      }
    }
  }

  private addReference(site: Site, above: Link[], kind: ArcKind, target: Target, origin: Layer): void {
    const top = target.asset ? this.layers.find(origin, target.asset) : site.stack[0]!.layer;
    if (!top) return;
    const path =
      target.path || `/${(top.defaultPrim || top.root.children?.keys().next().value) ?? ''}`.replace('//', '/');
    const outer = site.specs.find(({ layer }) => layer === origin)!.timing;
    const timing = within(outer, timingBetween(origin, top, target));
    if (!this.attach(site, above, kind, this.layers.stackOf(top), path, timing))
      this.source.warn(usdMessages.primMissing({ prim: path, file: baseName(top.path) }));
  }

  /** A file that refers to this one can restyle the class too, so the same arc is implied there. */
  private addClass(site: Site, above: Link[], kind: ArcKind, path: string): void {
    this.attach(site, above, kind, site.stack, path);
    let implied = path;
    for (const [at, link] of [...above.entries()].toReversed()) {
      implied = mapped(link.arc, implied) ?? implied;
      if (link.site.stack !== link.arc.site.stack)
        this.attach(link.site, above.slice(0, at), kind, link.site.stack, implied);
    }
  }

  /** Returns whether there is anything at `path`. */
  private attach(site: Site, above: Link[], kind: ArcKind, stack: Stack, path: string, timing = SAME_TIMING): boolean {
    this.budget.spend('records', above.length + 1);
    const holders = [site, ...above.map((link) => link.site)].filter((holder) => holder.stack === stack);
    if (holders.some((holder) => isWithin(holder.path, path) || isWithin(path, holder.path))) throw this.cycle();
    const cut = path.lastIndexOf('/');
    const target = childSite(this.ancestor(stack, path.slice(0, Math.max(0, cut))), path.slice(cut + 1), this.budget);
    if (!target.specs.length && !target.arcs.length) return false;
    const arc = addArc(site, { kind, site: target, from: path, to: site.path, isLocal: stack === site.stack, timing });
    this.expandAll(target, [...above, { site, arc }]);
    return true;
  }

  /** What lies above the target of an arc is composed by itself, since its own arcs may bring the target. */
  private ancestor(stack: Stack, path: string): Site {
    const sites = this.ancestors.getOrInsertComputed(stack, () => new Map([['', this.rootOf(stack)]]));
    const known = sites.get(path);
    if (known === 'open') throw this.cycle();
    if (known) return known;
    this.budget.check('nodeDepth', ++this.depth);
    sites.set(path, 'open');
    const cut = path.lastIndexOf('/');
    const site = this.child(this.ancestor(stack, path.slice(0, Math.max(0, cut))), path.slice(cut + 1));
    sites.set(path, site);
    this.depth--;
    return site;
  }

  /** Settles the strongest variant set that is still open, or returns false. A variant can choose further ones. */
  private addVariant(root: Site, done: Map<Site, Set<string>>): boolean {
    const all = sitesOf(root, this.budget);
    const open = all.flatMap(({ site, above }) => {
      const sets = site.specs.flatMap(({ spec }) => [...(spec.variantSets?.keys() ?? [])]);
      this.budget.spend('records', sets.length);
      return sets.filter((set) => !done.get(site)?.has(set)).map((set) => ({ site, above, set }));
    });
    if (!open.length) return false;
    const selections = new Map(
      all.flatMap(({ site }) => site.specs.flatMap(({ spec }) => [...(spec.selections ?? [])])).toReversed(),
    );
    this.budget.spend('records', selections.size);
    const next = open.find(({ set }) => selections.get(set));
    if (!next) {
      for (const { set } of open) this.source.warn(usdMessages.noVariant({ set }));
      return false;
    }

    const { site, above, set } = next;
    const chosen = selections.get(set)!;
    done.getOrInsertComputed(site, () => new Set()).add(set);
    if (site.specs.some(({ spec }) => (spec.variantSets?.get(set)?.size ?? 0) > 1))
      this.source.warn(usdMessages.otherVariants({ set, chosen }));
    const specs = site.specs.flatMap((entry) => {
      const spec = entry.spec.variantSets?.get(set)?.get(chosen);
      return spec ? { ...entry, spec } : [];
    });
    const variant = { ...site, specs, arcs: [] };
    const { path } = site;
    const arc = addArc(site, {
      kind: 'variant',
      site: variant,
      from: path,
      to: path,
      isLocal: true,
      timing: SAME_TIMING,
    });
    this.expand(variant, [...above, { site, arc }]);
    return true;
  }

  private cycle(): Error {
    return damagedFile(this.source.path, damageMessages.partCycle());
  }
}
