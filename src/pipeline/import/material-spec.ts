// One description of a material for every format but glTF.
import type { Convention } from '../../contracts/conversion';
import type { Rgb } from '../images/colour';

export type Wrap = 'repeat' | 'clamp' | 'mirror';

export interface MapSpec {
  /** The ways in which the file names the image, the most exact first. */
  references: string[];
  /** The file that holds the references, if not the model. */
  from?: string;
  embedded?: Uint8Array;
  /** Finds an image inside the model's own file by its reference, such as a further UDIM tile. */
  packed?: (reference: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined;
  uvSet?: number;
  /** With v up: scaled, turned anticlockwise by `rotation` in radians, then moved. */
  placement?: { offset: number[]; scale: number[]; rotation: number };
  /** Along u and v. */
  wrap?: [Wrap, Wrap];
  /** Where a map of one value has it. By default its grey, or for opacity its alpha if it has any. */
  channel?: 'r' | 'g' | 'b' | 'a';
  /** A map of one value holds 1 minus it, as glossiness does for roughness. A normal map's green points down. */
  inverted?: boolean;
  /** Multiplies a map of one value. */
  factor?: number;
  /** Multiplies a colour or emissive map. */
  tint?: Rgb;
  /** The share that a colour, roughness or metalness map has. The rest is the plain value. */
  amount?: number;
  /** What a `bump` map holds. By default its pixels decide. */
  kind?: 'normal' | 'height';
  /** Of a `bump` or `occlusion` map. */
  strength?: number;
}

/** `bump` is a normal map or a height map. */
export type MapSlot = 'colour' | 'opacity' | 'emissive' | 'bump' | 'roughness' | 'metalness' | 'occlusion';

/** Colours are linear. A map replaces its plain value. */
export interface MaterialSpec {
  name: string;
  colour?: Rgb;
  opacity?: number;
  /** Pixels less opaque than this are cut out, and the others are solid. With 0 they blend, and by default the map decides. */
  alphaCutoff?: number;
  /** The format says where opacity comes from, so a colour map's alpha means nothing unless it is the opacity map. */
  statesOpacity?: boolean;
  emissive?: Rgb;
  roughness?: number;
  metalness?: number;
  transmission?: number;
  ior?: number;
  clearcoat?: number;
  clearcoatRoughness?: number;
  sheen?: Rgb;
  sheenRoughness?: number;
  unlit?: boolean;
  /** Most formats have no such setting, and the tools that write them draw both sides. */
  singleSided?: boolean;
  maps?: Partial<Record<MapSlot, MapSpec>>;
  /** Maps of kinds that glTF has no place for, such as ambient and specular. */
  unused?: MapSpec[];
  /** The file mixes, adjusts or computes maps, and only the main image or colour is taken. */
  simplified?: boolean;
  /** The mesh's vertex colours replace `colour`. */
  vertexColoured?: boolean;
  /** Values that rest on a convention, and hold only if the user follows it. */
  byConvention?: Partial<Record<Convention, Partial<MaterialSpec>>>;
}
