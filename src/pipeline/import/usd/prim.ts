// The composed scene. A prim is put together only when something asks for it.
import type { Composer } from './compose';
import {
  asNumbers,
  asTexts,
  SAME_TIMING,
  type Layer,
  type Numbers,
  type PrimSpec,
  type PropertySpec,
  type Timing,
  type Value,
} from './layer';
import { within } from './layers';
import { edited, mapped, sitesOf, type Link, type Site } from './sites';
import { Track } from './track';

interface Opinion {
  spec: PrimSpec;
  layer: Layer;
  timing: Timing;
  above: Link[];
}

export interface Stage {
  composer: Composer;
  /** The time code at which the model stands still. */
  start: number;
}

export class Prim {
  readonly path: string;
  readonly type: string;
  /** The strongest first. */
  readonly opinions: Opinion[];
  private known?: Map<string, Prim>;

  constructor(
    readonly stage: Stage,
    private readonly site: Site,
    readonly name = '',
    readonly parent?: Prim,
  ) {
    stage.composer.budget.check('lineLength', site.path.length);
    this.path = site.path;
    this.opinions = sitesOf(site, stage.composer.budget).flatMap(({ site: { specs }, above }) => {
      const outer = above.reduce((timing, { arc }) => within(timing, arc.timing), SAME_TIMING);
      return specs.map(({ spec, layer, timing }) => ({ spec, layer, above, timing: within(outer, timing) }));
    });
    this.type = this.opinions.find(({ spec }) => spec.type)?.spec.type ?? '';
  }

  get isActive(): boolean {
    return this.opinions.find(({ spec }) => spec.active !== undefined)?.spec.active ?? true;
  }

  /** An `over` only changes what something else defines, and a `class` is a pattern for others. */
  get isDefined(): boolean {
    const defining = this.opinions.filter(({ spec }) => spec.specifier !== 'over');
    const own = defining.find(
      ({ spec, above }) => spec.specifier === 'def' || !above.some(({ arc }) => arc.kind === 'inherits'),
    );
    return own?.spec.specifier === 'def';
  }

  /** The prim, then each one above it. */
  *lineage(): Generator<Prim> {
    yield this;
    for (let prim = this.parent; prim; prim = prim.parent) yield prim;
  }

  child(name: string): Prim {
    const { stage, site } = this;
    return (this.known ??= new Map()).getOrInsertComputed(name, () => {
      stage.composer.budget.spend('pieces');
      return new Prim(stage, stage.composer.child(site, name), name, this);
    });
  }

  /** Those that are active and defined. */
  *children(): Generator<Prim> {
    for (const name of this.names('children')) {
      const child = this.child(name);
      if (child.isActive && child.isDefined) yield child;
    }
  }

  /** The prim at an absolute path, or the one that has the property at it. */
  find(path: string): Prim | undefined {
    const names = path.split('.', 1)[0]!.split('/').slice(1);
    this.stage.composer.budget.check('nodeDepth', names.length);
    let prim = [...this.lineage()].at(-1)!;
    for (const name of names) {
      prim = prim.child(name);
      if (!prim.opinions.length || !prim.isActive) return undefined;
    }
    return prim;
  }

  names(of: 'children' | 'properties'): string[] {
    const names = this.opinions.toReversed().flatMap(({ spec }) => [...(spec[of]?.keys() ?? [])]);
    // A property's name costs a tenth of a record.
    this.stage.composer.budget.spend('records', names.length / 10);
    return [...new Set(names)];
  }

  /** The strongest opinion on a property's type, interpolation or the like. */
  setting<Key extends keyof PropertySpec>(name: string, key: Key): PropertySpec[Key] {
    for (const { spec } of this.opinions) {
      const value = spec.properties?.get(name)?.[key];
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** The layer that gives an attribute its value, and so anchors an asset path. */
  layerOf(name: string): Layer | undefined {
    return this.winner(name)?.opinion.layer;
  }

  track(name: string): Track | undefined {
    const winner = this.winner(name);
    const samples = winner?.property.samples?.();
    return samples?.times.length ? new Track(samples, winner!.opinion.timing) : undefined;
  }

  /** At the start, if it is animated. */
  value(name: string): Value {
    return this.track(name)?.heldAt(this.stage.start) ?? this.winner(name)?.property.value?.() ?? null;
  }

  numbers(name: string): Numbers | undefined {
    return asNumbers(this.value(name));
  }

  number(name: string): number | undefined {
    return this.numbers(name)?.[0];
  }

  texts(name: string): readonly string[] | undefined {
    return asTexts(this.value(name));
  }

  text(name: string): string | undefined {
    return this.texts(name)?.[0];
  }

  /** A relationship's targets or an attribute's connections, as paths of the composed scene. */
  targets(name: string): string[] {
    const edits = this.opinions.map(({ spec, above }) => ({
      edit: spec.properties?.get(name)?.targets,
      origin: above,
    }));
    const pathOf = (path: string, above: Link[]): string =>
      above.reduceRight((inner, { arc }) => (inner && mapped(arc, inner)) ?? '', path);
    return edited(edits, pathOf, this.stage.composer.budget)
      .map(({ item, origin }) => pathOf(item, origin))
      .filter(Boolean);
  }

  /** The first target of a relationship that this prim has, or else the nearest above it. */
  inheritedTarget(name: string): Prim | undefined {
    for (const prim of this.lineage()) {
      const [path] = prim.targets(name);
      if (path) return this.find(path);
    }
    return undefined;
  }

  private winner(name: string): { opinion: Opinion; property: PropertySpec } | undefined {
    for (const opinion of this.opinions) {
      const property = opinion.spec.properties?.get(name);
      if (property?.value ?? property?.samples) return { opinion, property };
    }
    return undefined;
  }
}
