// Opens a model's layers, loose or in a USDZ, and stacks each on its sublayers.
import { posix } from 'node:path';
import { baseName, extensionOf } from '../../../contracts/files';
import { MAGIC } from '../../export/usdz/crate-format';
import { damagedFile, Refusal } from '../../refusal';
import { damageMessages, importMessages } from '../messages';
import { modelText } from '../model-text';
import type { Source } from '../source';
import { Budget } from './budget';
import { SAME_TIMING, type Layer, type Timing } from './layer';
import { usdMessages } from './messages';
import { parseCrate } from './parse-crate';
import { parseText } from './parse-text';

/** A layer and its sublayers, the strongest first. */
export type Stack = { layer: Layer; timing: Timing }[];

const isLayerName = (path: string): boolean => /^usd[acz]?$/.test(extensionOf(path));

export const timeCodesPerSecond = (layer: Layer): number =>
  [layer.timeCodesPerSecond, layer.framesPerSecond].find((rate) => rate && rate > 0 && rate < Infinity) ?? 24;

export const within = (outer: Timing, inner: Timing): Timing =>
  inner === SAME_TIMING
    ? outer
    : { offset: outer.offset + outer.scale * inner.offset, scale: outer.scale * inner.scale };

/** The timing of `to` in the time codes of `from`, which refers to it with `stated`. */
export function timingBetween(from: Layer, to: Layer, stated: Timing): Timing {
  const { offset, scale } = stated.scale > 0 && Number.isFinite(stated.offset + stated.scale) ? stated : SAME_TIMING;
  return { offset, scale: (scale * timeCodesPerSecond(from)) / timeCodesPerSecond(to) };
}

export class Layers {
  root!: Layer;
  /** A file that is refused stops the model only if it is used: it may belong to a variant that is not chosen. */
  private readonly byReference = new Map<string, Layer | Refusal | undefined>();
  private readonly byPath = new Map<string, Layer>();
  private readonly stacks = new Map<Layer, Stack>();
  private readonly budget: Budget;

  private constructor(private readonly source: Source) {
    this.budget = new Budget(source.path);
  }

  static async open(source: Source): Promise<Layers> {
    const layers = new Layers(source);
    layers.root = await layers.parse(source.path, source.bytes);
    for (const layer of layers.byPath.values()) for (const asset of layer.assets) await layers.load(layer, asset);
    return layers;
  }

  /** An asset path of any layer, as the root layer would write it. */
  reference(from: Layer, asset: string): string {
    // After a high byte, a backslash may be half of a character in a code page.
    const path = asset.replace(/(?<![\x81-\xfe])\\/g, '/').replace(/(?<=\.usdz)\[(.*)\]$/is, '/$1');
    if (/^(\/|\w+:)/.test(path)) return path;
    const folderOf = (layer: Layer): string => posix.dirname(`/${layer.path}`);
    return posix.join(posix.relative(folderOf(this.root), folderOf(from)), path);
  }

  /** Warns if there is none. */
  find(from: Layer, asset: string): Layer | undefined {
    const layer = this.byReference.get(this.reference(from, asset));
    if (layer instanceof Refusal) throw layer;
    if (layer) return layer;
    if (isLayerName(asset)) this.source.warnMissing(asset, usdMessages.layerMissing);
    else this.source.warn(usdMessages.layerUnsupported({ file: baseName(asset) }));
    return undefined;
  }

  stackOf(top: Layer): Stack {
    return this.stacks.getOrInsertComputed(top, () => {
      const stack: Stack = [];
      const add = (layer: Layer, timing: Timing, above: Layer[]): void => {
        if (above.includes(layer)) throw damagedFile(layer.path, damageMessages.partCycle());
        this.budget.check('nodeDepth', above.length);
        this.budget.spend('pieces', 1 + layer.subLayers.length);
        stack.push({ layer, timing });
        for (const target of layer.subLayers) {
          const sub = this.find(layer, target.asset);
          if (sub) add(sub, within(timing, timingBetween(layer, sub, target)), [...above, layer]);
        }
      };
      add(top, SAME_TIMING, []);
      return stack;
    });
  }

  private async load(from: Layer, asset: string): Promise<void> {
    const reference = this.reference(from, asset);
    if (!isLayerName(reference) || this.byReference.has(reference)) return;
    const file = await this.source.open(reference, this.root.path);
    // A search by name can find the very file that is asking.
    const isFound = file && (file.path !== from.path || baseName(asset) === asset.replace(/^\.\//, ''));
    try {
      this.byReference.set(reference, isFound ? await this.parse(file.path, file.bytes) : undefined);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.byReference.set(reference, error);
    }
  }

  /** The first bytes decide, since `.usd` may be text or binary. */
  private async parse(path: string, bytes: Uint8Array, depth = 0): Promise<Layer> {
    const known = this.byPath.get(path);
    if (known) return known;
    const head = modelText(bytes.subarray(0, 64)).trimStart();
    let layer: Layer;
    if (head.startsWith(MAGIC)) layer = parseCrate(path, bytes, this.budget);
    else if (head.startsWith('#usda')) layer = parseText(path, bytes, this.budget);
    else if (head.startsWith('PK') && !depth) layer = await this.parsePackage(path, bytes);
    else throw new Refusal(usdMessages.notUsd({ file: baseName(path) }));
    return this.byPath.getOrInsert(path, layer);
  }

  /** The first layer in a USDZ is its root. */
  private async parsePackage(path: string, bytes: Uint8Array): Promise<Layer> {
    const paths = await this.source.openPackage(path, bytes);
    const first = paths.find(isLayerName);
    const file = first && (await this.source.open(baseName(first), first));
    if (file) return this.parse(file.path, file.bytes, 1);
    const describe = extensionOf(path) === 'usdz' ? usdMessages.notUsd : importMessages.misnamedZip;
    throw new Refusal(describe({ file: baseName(path) }));
  }
}
