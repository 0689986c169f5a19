// What the entries of a 3MF's property groups look like.
import { LINEAR_OF_BYTE, clamp, type Rgba } from '../../images/colour';
import type { MaterialSpec } from '../materials';
import { unescaped } from '../xml/xml-stream';
import { listOf, rgbaOf, type Group, type ModelPart } from './model-part';

const linearOf = (rgba: number): Rgba => [
  LINEAR_OF_BYTE[rgba >>> 24]!,
  LINEAR_OF_BYTE[(rgba >>> 16) & 255]!,
  LINEAR_OF_BYTE[(rgba >>> 8) & 255]!,
  (rgba & 255) / 255,
];

/** A group, with its layers looked up once. Any group but `multiproperties` is its own one layer. */
export class Properties {
  /** The top layer that is a texture, or -1. */
  readonly textureLayer: number;
  readonly count: number;
  private readonly layers: (Group | undefined)[];
  private readonly blends: string[];
  private readonly mixes = new Map<unknown, Rgba>();

  constructor(
    private readonly model: ModelPart,
    private readonly group: Group,
  ) {
    const { kind, attributes, entries, numbers } = group;
    this.layers = kind === 'multiproperties' ? listOf(attributes.pids).map((id) => model.groups.get(id)) : [group];
    this.blends = attributes.blendmethods?.trim().split(/\s+/) ?? [];
    this.textureLayer = this.layers.findLastIndex((layer) => layer?.kind === 'texture2dgroup');
    this.count = entries.length || numbers.length / (kind === 'texture2dgroup' ? 2 : this.layers.length);
  }

  /** Named materials stay materials, however many there are. */
  get isMaterials(): boolean {
    return this.group.kind === 'basematerials';
  }

  /** Whether there are layers that cannot be shown: a further texture, or anything above the texture. */
  get losesLayers(): boolean {
    const first = this.layers.findIndex((layer) => layer?.kind === 'texture2dgroup');
    return first >= 0 && first < this.layers.length - 1;
  }

  get texture(): Group | undefined {
    return this.model.groups.get(Number(this.layers[this.textureLayer]?.attributes.texid));
  }

  multiplies(layer: number): boolean {
    return this.blends[layer - 1] === 'multiply';
  }

  private entryIn(layer: number, entry: number): number {
    return this.group.kind === 'multiproperties' ? this.group.numbers.at(entry * this.layers.length + layer) : entry;
  }

  get uvs(): Float64Array {
    return this.layers[this.textureLayer]!.numbers.array;
  }

  uvOf(entry: number): number {
    return this.entryIn(this.textureLayer, entry);
  }

  private colourIn(group: Group | undefined, entry: number): Rgba | undefined {
    if (group?.kind === 'colorgroup') return linearOf(group.numbers.at(entry));
    const own = group?.entries[entry];
    if (own?.displaycolor) return linearOf(rgbaOf(own.displaycolor));
    if (!own?.values) return undefined;
    return this.mixes.getOrInsertComputed(own, () => {
      const bases = this.model.groups.get(Number(group!.attributes.matid))?.entries;
      const picks = listOf(group!.attributes.matindices);
      const shares = listOf(own.values);
      const total = shares.reduce((sum, share) => sum + share, 0);
      const colours = shares.map((_, at) => linearOf(rgbaOf(bases?.[picks[at]!]?.displaycolor)));
      return [0, 1, 2, 3].map((channel) =>
        shares.reduce(
          (sum, share, at) => sum + colours[at]![channel]! * (total ? share / total : 1 / shares.length),
          0,
        ),
      ) as Rgba;
    });
  }

  /** The colour of all the layers but textures. */
  colourOf(entry: number): Rgba | undefined {
    return this.layers.reduce<Rgba | undefined>((below, group, layer) => {
      const above = this.colourIn(group, this.entryIn(layer, entry));
      if (!below || !above) return below ?? above;
      const blend = (value: number, at: number): number =>
        this.multiplies(layer) ? value * above[at]! : value * (1 - above[3]) + (at < 3 ? above[at]! : 1) * above[3];
      return below.map(blend) as Rgba;
    }, undefined);
  }

  /** The name and the finish, which the bottom layer gives. */
  finishOf(entry: number): Partial<MaterialSpec> {
    const [bottom] = this.layers;
    const at = this.entryIn(0, entry);
    const own = bottom?.entries[at];
    const display = this.model.groups.get(Number(own?.displaypropertiesid ?? bottom?.attributes.displaypropertiesid));
    const { metallicness, roughness, glossiness, attenuation, refractiveindex } =
      display?.entries[at] ?? display?.entries[0] ?? {};
    const share = (text?: string): number | undefined => (text ? clamp(Number(text) || 0) : undefined);
    return {
      ...(own?.name && { name: unescaped(own.name) }),
      metalness: share(metallicness),
      roughness: share(roughness) ?? (glossiness ? 1 - share(glossiness)! : undefined),
      ...(attenuation && { transmission: 1, ior: listOf(refractiveindex)[1] }),
    };
  }
}
