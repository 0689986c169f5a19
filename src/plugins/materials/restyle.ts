// Turns an edit into plain instructions. The viewport and the bake follow the same ones, so they show the same.
import type { MaterialFacts } from '../../contracts/facts';
import { PLAIN_SURFACE, SLOTS, type Slot, type Surface, type TextureMapping } from '../../contracts/material';
import type { MaterialEdit, ShownMaterial, Values } from './model';

export interface Restyled extends Pick<ShownMaterial, 'id' | 'name'> {
  key: number;
  /** It starts from a plain material, not from the upload's. */
  fresh: boolean;
  unlit: boolean;
  /** Only the edited values, since the source's own are more precise than the editor's. */
  changes: Partial<Surface>;
  /** All its textures. One without a `file` comes from the source. */
  maps: Partial<Record<Slot, { file?: string; mapping: TextureMapping }>>;
}

const UNTILED = { tilingX: 1, tilingY: 1, offsetX: 0, offsetY: 0, rotation: 0 };
const AS_IS: TextureMapping = { set: 0, scale: [1, 1], offset: [0, 0], rotation: 0 };
/** Values that glTF or three.js set as one. */
const GROUPS: (keyof Surface)[][] = [
  ['sheen', 'sheenColor', 'sheenRoughness'],
  ['emissive', 'emissiveIntensity'],
  ['alphaMode', 'alphaCutoff'],
];
/** These share one image in the files, and so one mapping. */
const PACKED = new Set<Slot>(['roughness', 'metalness']);
const NEEDS_NO_LIGHT = new Set(['color', 'opacity', 'alphaMode', 'alphaCutoff', 'doubleSided']);

export function valuesOf(
  { surface }: MaterialFacts,
  { textures: _textures, finish, tileMetres: _tile, ...values }: MaterialEdit,
): Values {
  return {
    ...(finish === undefined ? surface : { ...PLAIN_SURFACE, doubleSided: surface.doubleSided }),
    ...UNTILED,
    ...values,
  };
}

function mapsOf(source: MaterialFacts, edit: MaterialEdit, scale: number): Restyled['maps'] {
  const { textures = {}, finish, tileMetres } = edit;
  const { tilingX, tilingY, offsetX, offsetY, rotation } = valuesOf(source, edit);
  const tiled = (base: TextureMapping): TextureMapping => ({
    set: base.set,
    scale: [base.scale[0] * tilingX, base.scale[1] * tilingY],
    offset: [base.offset[0] + offsetX, base.offset[1] + offsetY],
    rotation: base.rotation + (rotation * Math.PI) / 180,
  });
  const repeats = tileMetres && (source.metresPerUv * scale) / tileMetres;
  const own = (slot: Slot): boolean =>
    Boolean(textures[slot] || (PACKED.has(slot) && (textures.roughness || textures.metalness)));
  const anyOwn = SLOTS.some(own);

  const maps: Restyled['maps'] = {};
  for (const slot of SLOTS) {
    const inherited = finish === undefined || slot === 'occlusion' ? source.maps[slot] : undefined;
    const file = textures[slot];
    if (file === null || !(file ?? inherited)) continue;
    // Inherited maps are not tiled if the user added a texture, since they were most likely painted for this shape. The
    // same goes for an occlusion map with a mapping of its own.
    const apart =
      slot === 'occlusion' && JSON.stringify(inherited) !== JSON.stringify(source.maps.baseColor ?? inherited);
    const base = repeats
      ? { ...AS_IS, scale: [repeats, repeats] as [number, number] }
      : (inherited ?? source.maps.baseColor ?? AS_IS);
    maps[slot] = {
      file,
      mapping: own(slot) ? tiled(base) : anyOwn || apart || finish !== undefined ? inherited! : tiled(inherited!),
    };
  }
  return maps;
}

export function restyle({ id, name, source }: ShownMaterial, edit: MaterialEdit, scale: number): Restyled {
  const values = valuesOf(source, edit);
  const fresh = edit.finish !== undefined;
  const changed = (Object.keys(PLAIN_SURFACE) as (keyof Surface)[]).filter(
    (field) => fresh || (GROUPS.find((group) => group.includes(field)) ?? [field]).some((each) => each in edit),
  );
  const maps = mapsOf(source, edit, scale);
  return {
    id,
    name,
    key: source.key,
    fresh,
    unlit:
      source.unlit &&
      changed.every((field) => NEEDS_NO_LIGHT.has(field)) &&
      SLOTS.every((slot) => slot === 'baseColor' || !maps[slot]?.file),
    changes: Object.fromEntries(changed.map((field) => [field, values[field]])),
    maps,
  };
}
