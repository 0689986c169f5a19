// From a crate file's rows of fields to a layer's prims and properties.
import { SPEC, type ValueRef } from '../../export/usdz/crate-format';
import type { Cursor } from './crate-cursor';
import type { CrateValues } from './crate-values';
import {
  asNumbers,
  asTexts,
  NUMERIC_SETTINGS,
  once,
  variantsOf,
  type ArcKind,
  type Layer,
  type ListEdit,
  type PrimSpec,
  type PropertySpec,
  type Target,
  type Value,
} from './layer';

const SPECIFIERS = ['def', 'over', 'class'] as const;
const ARC_FIELDS: [ArcKind, string][] = [
  ['inherits', 'inheritPaths'],
  ['references', 'references'],
  ['payload', 'payload'],
  ['specializes', 'specializes'],
];

export type Fields = Map<string, ValueRef>;

export interface Path {
  name: string;
  parent?: Path;
  /** Without its variants, as in the composed scene. */
  text: string;
  depth: number;
  prim?: PrimSpec;
}

export class CrateSpecs {
  readonly layer: Layer;
  private readonly properties = new Map<number, PropertySpec>();

  constructor(
    private readonly file: Cursor['file'],
    private readonly values: CrateValues,
    private readonly fieldsAt: (fieldSet: number) => Fields,
  ) {
    this.layer = { path: file.path, root: { specifier: 'def' }, subLayers: [], assets: new Set() };
  }

  /** Parents come before their children. */
  add(path: Path, type: number, fieldSet: number): void {
    const owner = path.parent?.prim;
    if (type === SPEC.pseudoRoot) path.prim = this.root(this.fieldsAt(fieldSet));
    else if (!owner) return;
    else if (type === SPEC.prim) {
      path.prim = owner.children?.get(path.name);
      if (path.prim) Object.assign(path.prim, this.prim(this.fieldsAt(fieldSet)));
    } else if (type === SPEC.variant) {
      const [set = '', name = ''] = path.name.slice(1, -1).split('=', 2);
      variantsOf(owner, set).set(name, (path.prim = this.prim(this.fieldsAt(fieldSet))));
    } else if (type === SPEC.attribute || type === SPEC.relationship) {
      const property = this.properties.getOrInsertComputed(fieldSet, () => this.property(this.fieldsAt(fieldSet)));
      (owner.properties ??= new Map()).set(path.name, property);
    }
  }

  private value(fields: Fields, name: string): Value {
    const ref = fields.get(name);
    return ref === undefined ? null : this.values.value(ref);
  }

  private text(fields: Fields, name: string): string | undefined {
    return asTexts(this.value(fields, name))?.[0];
  }

  private number(fields: Fields, name: string): number | undefined {
    return asNumbers(this.value(fields, name))?.[0];
  }

  private root(fields: Fields): PrimSpec {
    const { layer } = this;
    for (const name of NUMERIC_SETTINGS) layer[name] = this.number(fields, name);
    layer.defaultPrim = this.text(fields, 'defaultPrim');
    layer.upAxis = this.text(fields, 'upAxis');
    const timings = asNumbers(this.value(fields, 'subLayerOffsets'));
    const assets = asTexts(this.value(fields, 'subLayers')) ?? [];
    this.file.budget.spend('records', assets.length);
    layer.subLayers = assets.map((asset, at) => {
      layer.assets.add(asset);
      return { asset, path: '', offset: timings?.[at * 2] ?? 0, scale: timings?.[at * 2 + 1] ?? 1 };
    });
    return (layer.root = this.prim(fields));
  }

  private prim(fields: Fields): PrimSpec {
    const active = this.number(fields, 'active');
    const selections = fields.get('variantSelection');
    const children = asTexts(this.value(fields, 'primChildren'));
    this.file.budget.spend('pieces', children?.length ?? 0);
    const prim: PrimSpec = {
      specifier: SPECIFIERS[this.number(fields, 'specifier') ?? 1] ?? 'over',
      type: this.text(fields, 'typeName'),
      active: active === undefined ? undefined : active !== 0,
      hasClips: fields.has('clips'),
      inactiveIds: fields.has('inactiveIds') ? this.values.ids(fields.get('inactiveIds')!) : undefined,
      selections: selections === undefined ? undefined : this.values.selections(selections),
      children: children && new Map(children.map((name) => [name, { specifier: 'over' }])),
    };
    for (const [kind, field] of ARC_FIELDS) {
      if (!fields.has(field)) continue;
      const edit = this.values.targets(fields.get(field)!);
      for (const { asset } of Object.values(edit).flat()) if (asset) this.layer.assets.add(asset);
      (prim.arcs ??= {})[kind] = edit;
    }
    return prim;
  }

  private property(fields: Fields): PropertySpec {
    const { values } = this;
    const value = fields.get('default');
    const samples = fields.get('timeSamples');
    const targets = fields.get('targetPaths') ?? fields.get('connectionPaths');
    return {
      type: this.text(fields, 'typeName'),
      value: value === undefined ? undefined : () => values.value(value),
      samples: samples === undefined ? undefined : once(() => values.samples(samples)),
      hasSpline: fields.has('spline'),
      targets: targets === undefined ? undefined : pathsOf(values.targets(targets)),
      interpolation: this.text(fields, 'interpolation'),
      elementSize: this.number(fields, 'elementSize'),
      bindMaterialAs: this.text(fields, 'bindMaterialAs'),
    };
  }
}

const pathsOf = (edit: ListEdit<Target>): ListEdit<string> =>
  Object.fromEntries(Object.entries(edit).map(([part, targets]) => [part, targets.map(({ path }) => path)]));
