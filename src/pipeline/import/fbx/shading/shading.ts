import type { Rgb } from '../../../images/colour';
import type { MapSlot, MapSpec, MaterialSpec } from '../../material-spec';

/** A material's plain values. */
export interface Shading extends Omit<MaterialSpec, 'name' | 'maps'> {
  /** What the material does to the map in a slot. `null` switches the map off. */
  onMaps?: Partial<Record<MapSlot, Partial<MapSpec> | null>>;
  /** An input that holds the colour, in place of the usual ones. */
  colourInput?: string;
}

export const WHITE: Rgb = [1, 1, 1];

export const times = <T extends Rgb | undefined>(colour: T, factor: number | Rgb = 1): T =>
  colour?.map((value, at) => value * (typeof factor === 'number' ? factor : factor[at]!)) as T;

export const mix = (from: Rgb, to: Rgb, share: number): Rgb =>
  from.map((value, at) => value + (to[at]! - value) * share) as Rgb;

export const meanOf = (colour: Rgb | undefined): number | undefined =>
  colour && (colour[0] + colour[1] + colour[2]) / 3;
