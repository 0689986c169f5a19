import type { Rgb } from '../../../images/colour';
import type { MapSlot, MapSpec, MaterialSpec } from '../../material-spec';

/** A material's plain values. */
export interface Shading extends Omit<MaterialSpec, 'name' | 'maps'> {
  /** What the material does to the map in a slot. `null` switches the map off. */
  onMaps?: Partial<Record<MapSlot, Partial<MapSpec> | null>>;
  /** An input that holds the colour, in place of the usual ones. */
  colourInput?: string;
}

export const greyOf = (colour: Rgb | undefined): number | undefined =>
  colour && (colour[0] + colour[1] + colour[2]) / 3;
