import { interpolate } from '../geometry/rasterise';
import type { Surface } from '../geometry/surfaces';
import type { Look, Slot } from '../images/look';
import type { Pixels } from '../images/pixels';
import { mappedUvs, sample, uvArea, type Mapping } from '../images/sampling';

const smaller = new WeakMap<Pixels, Pixels>();

function halved(pixels: Pixels): Pixels {
  const known = smaller.get(pixels);
  if (known) return known;
  const [width, height] = [pixels.width >> 1, pixels.height >> 1];
  const [from, data, row] = [pixels.data, new Uint8Array(width * height * 4), pixels.width * 4];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width * 4; x++) {
      const at = y * 2 * row + (x >> 2) * 8 + (x & 3);
      data[y * width * 4 + x] = (from[at]! + from[at + 4]! + from[at + row]! + from[at + row + 4]! + 2) >> 2;
    }
  }
  return smaller.set(pixels, { data, width, height }).get(pixels)!;
}

/** One of a surface's textures, with the mipmap that suits the triangle last asked for. */
export interface BoundMap {
  pixels: Pixels;
  mapping: Mapping;
  uvs: Float32Array;
  triangle: number;
  level: Pixels;
}

/** A movable point on a surface in the picture, which reads the surface's attributes and textures there. */
export class SurfacePoint {
  triangle = 0;
  /** The last texture sample, from 0 to 255. */
  readonly texel = new Float32Array(4);
  readonly maps: Partial<Record<Slot, BoundMap>>;
  private second = 0;
  private third = 0;
  private screenArea = 1;

  /** `samplesPerPixel` says how much finer than the poster the picture is. */
  constructor(
    readonly surface: Surface,
    readonly look: Look,
    readonly projected: Float32Array,
    private readonly samplesPerPixel: number,
  ) {
    const bound = Object.entries(look.maps).map(([slot, { pixels, mapping }]) => [
      slot,
      { pixels, mapping, uvs: mappedUvs(surface, mapping), triangle: -1, level: pixels },
    ]);
    this.maps = Object.fromEntries(bound) as SurfacePoint['maps'];
  }

  /** Moves to where a triangle covers (x, y). Returns whether its front shows. */
  moveTo(triangle: number, x: number, y: number): boolean {
    const p = this.projected;
    const a = this.surface.indices[triangle * 3]! * 3;
    const b = this.surface.indices[triangle * 3 + 1]! * 3;
    const c = this.surface.indices[triangle * 3 + 2]! * 3;
    const area = (p[b]! - p[a]!) * (p[c + 1]! - p[a + 1]!) - (p[b + 1]! - p[a + 1]!) * (p[c]! - p[a]!);
    const second = ((x - p[a]!) * (p[c + 1]! - p[a + 1]!) - (y - p[a + 1]!) * (p[c]! - p[a]!)) / area;
    const third = ((y - p[a + 1]!) * (p[b]! - p[a]!) - (x - p[a]!) * (p[b + 1]! - p[a + 1]!)) / area;
    const nearness = (1 - second - third) * p[a + 2]! + second * p[b + 2]! + third * p[c + 2]!;
    this.triangle = triangle;
    this.second = (second * p[b + 2]!) / nearness;
    this.third = (third * p[c + 2]!) / nearness;
    this.screenArea = Math.abs(area) / this.samplesPerPixel;
    return area < 0;
  }

  read(values: Float32Array, width: number, channel: number): number {
    return interpolate(values, width, channel, this.surface.indices, this.triangle, this.second, this.third);
  }

  /** Samples a map into `texel`, which is white where there is no map. */
  sample(map: BoundMap | undefined): Float32Array {
    if (!map) return this.texel.fill(255);
    if (map.triangle !== this.triangle) {
      const share = Math.abs(uvArea(this.surface.indices, map.uvs, this.triangle)) / this.screenArea;
      map.triangle = this.triangle;
      map.level = map.pixels;
      while (share * map.level.width * map.level.height > 4 && Math.min(map.level.width, map.level.height) > 1)
        map.level = halved(map.level);
    }
    sample(map.level, map.mapping, this.read(map.uvs, 2, 0), this.read(map.uvs, 2, 1), this.texel);
    return this.texel;
  }

  opacity(): number {
    const tints = this.surface.attributes.COLOR_0;
    return (this.look.colour[3] * this.sample(this.maps.colour)[3]! * (tints ? this.read(tints, 4, 3) : 1)) / 255;
  }
}
