import type { Surface } from '../geometry/surfaces';
import type { Look, Slot } from '../images/look';
import { wordsOf, type Pixels } from '../images/pixels';
import { mappedUvs, sample, uvArea, type Mapping } from '../images/sampling';

const WHITE = new Float32Array(4).fill(255);
const smaller = new WeakMap<Pixels, Pixels>();

/** The mean of two pixels in all four channels at once, rounded up and rounded down. */
const meanUp = (a: number, b: number): number => (a | b) - (((a ^ b) >>> 1) & 0x7f7f7f7f);
const meanDown = (a: number, b: number): number => (a & b) + (((a ^ b) >>> 1) & 0x7f7f7f7f);

function halved(pixels: Pixels): Pixels {
  const known = smaller.get(pixels);
  if (known) return known;
  const width = pixels.width >> 1;
  const height = pixels.height >> 1;
  const from = wordsOf(pixels);
  const words = new Uint32Array(width * height);
  const row = pixels.width;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = y * 2 * row + x * 2;
      words[y * width + x] = meanDown(meanUp(from[at]!, from[at + 1]!), meanUp(from[at + row]!, from[at + row + 1]!));
    }
  }
  const data = new Uint8Array(words.buffer);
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
  private readonly texel = new Float32Array(4);
  readonly maps: Partial<Record<Slot, BoundMap>>;
  /** The triangle's vertices. */
  private a = 0;
  private b = 0;
  private c = 0;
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
    const { indices } = this.surface;
    const a = (this.a = indices[triangle * 3]!) * 3;
    const b = (this.b = indices[triangle * 3 + 1]!) * 3;
    const c = (this.c = indices[triangle * 3 + 2]!) * 3;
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
    const first = values[this.a * width + channel]!;
    return (
      first +
      (values[this.b * width + channel]! - first) * this.second +
      (values[this.c * width + channel]! - first) * this.third
    );
  }

  /** A map's value here, from 0 to 255, until the next call. White where there is no map. */
  sample(map: BoundMap | undefined): Float32Array {
    if (!map) return WHITE;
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
