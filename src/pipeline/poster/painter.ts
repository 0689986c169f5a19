import { srgbByte, type Rgb } from '../images/colour';
import { wordsOf, type Pixels } from '../images/pixels';
import type { Camera } from './camera';
import type { createShader } from './shader';
import type { SurfacePoint } from './surface-point';
import { FINE, type Layer } from './visibility';

/** Samples of one surface whose depths differ by less than this share are one point of it, and are lit once. */
const SAME_DEPTH = 0.001;

const OPAQUE = 255 << 24;

const wordOf = (red: number, green: number, blue: number): number =>
  srgbByte(red) | (srgbByte(green) << 8) | (srgbByte(blue) << 16);

/** What is behind the product: the floor or the wall. */
export interface Floor {
  colour: Rgb;
  /** Its brightness in the shadow, from 0 to 1. */
  lightAlong(ray: Float32Array): number;
}

/** The colour of a layer's last lit sample. */
interface Lit {
  layer: Layer;
  colour: Float32Array;
  sample: number;
}

/** Turns what is visible at each sample into pixels. */
export class Painter {
  private readonly ray = new Float32Array(3);
  private readonly words: Uint32Array;
  private readonly clearWords: Uint32Array;
  private readonly unshaded: number;
  private readonly solid: Lit;
  private readonly transparent?: Lit;

  constructor(
    private readonly picture: Pixels,
    /** The same picture with nothing behind it. Its shadow is black, and partly clear. */
    private readonly clear: Uint8Array,
    private readonly camera: Camera,
    private readonly points: SurfacePoint[],
    { solid, transparent }: { solid: Layer; transparent?: Layer },
    private readonly floor: Floor,
    private readonly shade: ReturnType<typeof createShader>,
  ) {
    this.words = wordsOf(picture);
    this.clearWords = wordsOf({ ...picture, data: clear });
    this.unshaded = wordOf(...floor.colour);
    this.solid = { layer: solid, colour: new Float32Array(4), sample: -1 };
    this.transparent = transparent && { layer: transparent, colour: new Float32Array(4), sample: -1 };
  }

  paintRow(row: number): void {
    const { solid, transparent, picture } = this;
    for (let column = 0; column < picture.width; column++) {
      if (this.isOnePoint(column, row)) this.paintSolid(column, row);
      else if (this.isCovered(solid, column, row) || (transparent && this.isCovered(transparent, column, row)))
        this.paintMixed(column, row);
      else this.paintFloor(column, row);
    }
  }

  /** A pixel at an edge, or behind something see-through. */
  private paintMixed(column: number, row: number): void {
    const { solid, transparent, floor, picture } = this;
    let red = 0;
    let green = 0;
    let blue = 0;
    /** How much of the floor shows through, summed over the samples. */
    let open = 0;
    solid.sample = -1;
    if (transparent) transparent.sample = -1;
    for (let y = row * FINE; y < (row + 1) * FINE; y++) {
      for (let x = column * FINE; x < (column + 1) * FINE; x++) {
        const at = y * picture.width * FINE + x;
        let left = 1;
        for (
          let lit = transparent && transparent.layer.nearness[at]! > solid.layer.nearness[at]! ? transparent : solid;
          lit.layer.point[at]! >= 0;
          lit = solid
        ) {
          const colour = this.light(lit, at, x, y);
          const weight = left * colour[3]!;
          red += colour[0]! * weight;
          green += colour[1]! * weight;
          blue += colour[2]! * weight;
          left -= weight;
          if (lit === solid) break;
        }
        open += left;
      }
    }
    const light = open && open * this.floorLight(column, row);
    const at = (row * picture.width + column) * 4;
    picture.data[at] = srgbByte((red + floor.colour[0] * light) / (FINE * FINE));
    picture.data[at + 1] = srgbByte((green + floor.colour[1] * light) / (FINE * FINE));
    picture.data[at + 2] = srgbByte((blue + floor.colour[2] * light) / (FINE * FINE));
    picture.data[at + 3] = 255 - (open * 255) / (FINE * FINE);
    const covered = FINE * FINE - open;
    // A browser blends colours as they are shown, not as light.
    const hidden = FINE * FINE - (open && (open * srgbByte(light / open)) / 255);
    this.clear[at + 3] = Math.round((hidden * 255) / (FINE * FINE));
    if (covered <= 0) return;
    this.clear[at] = (srgbByte(red / covered) * covered) / hidden;
    this.clear[at + 1] = (srgbByte(green / covered) * covered) / hidden;
    this.clear[at + 2] = (srgbByte(blue / covered) * covered) / hidden;
  }

  private isCovered({ layer }: Lit, column: number, row: number): boolean {
    for (let y = row * FINE; y < (row + 1) * FINE; y++)
      for (let x = column * FINE; x < (column + 1) * FINE; x++)
        if (layer.point[y * this.picture.width * FINE + x]! >= 0) return true;
    return false;
  }

  /** Whether all of a pixel's samples show one point of a solid surface, as all do but those at an edge. */
  private isOnePoint(column: number, row: number): boolean {
    const { point, nearness } = this.solid.layer;
    const width = this.picture.width * FINE;
    const first = (row * width + column) * FINE;
    const id = point[first]!;
    const near = nearness[first]!;
    for (let y = 0; y < FINE; y++)
      for (let at = first + y * width, end = at + FINE; at < end; at++) {
        if (point[at] !== id || Math.abs(nearness[at]! - near) >= SAME_DEPTH * near) return false;
        if (this.transparent && this.transparent.layer.nearness[at]! > nearness[at]!) return false;
      }
    return true;
  }

  private paintSolid(column: number, row: number): void {
    const { solid, picture } = this;
    solid.sample = -1;
    const colour = this.light(solid, (row * picture.width * FINE + column) * FINE, column * FINE, row * FINE);
    const at = row * picture.width + column;
    this.words[at] = this.clearWords[at] = wordOf(colour[0]!, colour[1]!, colour[2]!) | OPAQUE;
  }

  /** Most of a poster is bare floor. */
  private paintFloor(column: number, row: number): void {
    const light = this.floorLight(column, row);
    const at = row * this.picture.width + column;
    if (light === 1) {
      this.words[at] = this.unshaded;
      return;
    }
    const { colour } = this.floor;
    this.words[at] = wordOf(colour[0] * light, colour[1] * light, colour[2] * light);
    this.clear[at * 4 + 3] = 255 - srgbByte(light);
  }

  private light(lit: Lit, at: number, x: number, y: number): Float32Array {
    const { layer, colour, sample } = lit;
    if (
      sample >= 0 &&
      layer.point[at] === layer.point[sample] &&
      Math.abs(layer.nearness[at]! / layer.nearness[sample]! - 1) < SAME_DEPTH
    )
      return colour;
    const point = this.points[layer.point[at]!]!;
    this.camera.ray(x + 0.5, y + 0.5, this.ray);
    this.shade(point, point.moveTo(layer.triangle[at]!, x + 0.5, y + 0.5), this.ray, colour);
    colour[3] = lit === this.solid ? 1 : point.opacity();
    lit.sample = at;
    return colour;
  }

  private floorLight(column: number, row: number): number {
    this.camera.ray((column + 0.5) * FINE, (row + 0.5) * FINE, this.ray);
    return this.floor.lightAlong(this.ray);
  }
}
