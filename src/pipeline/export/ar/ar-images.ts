// PNG and JPEG textures with the material's factors multiplied in, because Quick Look ignores a texture's scale.
import { ImageUtils } from '@gltf-transform/core';
import sharp, { type Sharp } from 'sharp';
import { LINEAR_OF_BYTE, srgbByte } from '../../images/colour';
import type { Look, TextureMap } from '../../images/look';
import { originalOf } from '../../images/original';
import { fileOf, imageOf, isOpaque, mapChannels, resized, within, wordsOf, type Pixels } from '../../images/pixels';
import { hashOf, type TextureCache } from '../../optimise/texture-cache';

export interface ArImage {
  content: Uint8Array;
  type: 'png' | 'jpeg';
  width: number;
  height: number;
  /** Whether its alpha is to be read. */
  seeThrough?: boolean;
}

export interface ImageBudget {
  maxSide: number;
  /** JPEG quality, from 1 to 100. */
  quality: number;
}

export type DataMap = 'occlusion' | 'roughness' | 'metalness';

/** For a scaled-down JPEG that has come out larger than the full one, which was of a low quality then. */
const THRIFTY_QUALITIES = [80, 65, 50];

const unchanged = (...factors: number[]): boolean => factors.every((factor) => factor === 1);

const keepsLevels = (level: (byte: number) => number): boolean => level(0) === 0 && level(255) === 255;

/** Whether the first channel holds the same as `channel`, with no alpha to disturb it. */
const startsWith = (pixels: Pixels, channel: number): boolean =>
  wordsOf(pixels).every((word) => word >>> 24 === 255 && ((word >>> (channel * 8)) & 255) === (word & 255));

/** Encodes each image once, however many materials and files use it. */
export class ArImages {
  private readonly encoded = new Map<string, Promise<ArImage>>();
  private readonly ids = new Map<Pixels | undefined, number>();

  constructor(
    private readonly budget: ImageBudget,
    private readonly cache?: TextureCache,
  ) {}

  colour({ maps: { colour: map }, colour, glow, alphaMode }: Look): Promise<ArImage> | undefined {
    const opaque = alphaMode === 'OPAQUE';
    const plain = unchanged(...colour) && !glow.some(Boolean);
    // Quick Look may darken a colour by an alpha that the material ignores.
    const asItCame = (pixels: Pixels): boolean => plain && (!opaque || isOpaque(pixels));
    return this.once([map], ['colour', colour, glow, opaque], asItCame, async (pixels) => {
      const tinted = plain
        ? pixels
        : mapChannels(pixels, (byte, channel) =>
            channel < 3 ? srgbByte(LINEAR_OF_BYTE[byte]! * colour[channel]! + glow[channel]!) : byte * colour[3],
          );
      return opaque || isOpaque(tinted) ? this.rgb(tinted) : png(tinted);
    });
  }

  emissive({ maps: { emissive: map }, emissive }: Look): Promise<ArImage> | undefined {
    return this.once(
      [map],
      ['emissive', emissive],
      (pixels) => unchanged(...emissive) && isOpaque(pixels),
      (pixels) =>
        this.rgb(mapChannels(pixels, (byte, channel) => srgbByte(LINEAR_OF_BYTE[byte]! * (emissive[channel] ?? 1)))),
    );
  }

  normal({ maps: { normal: map }, normalScale }: Look): Promise<ArImage> | undefined {
    return this.once(
      [map],
      ['normal', normalScale],
      (pixels) => unchanged(normalScale) && isOpaque(pixels),
      (pixels) => this.rgb(unchanged(normalScale) ? pixels : steepened(pixels, normalScale)),
    );
  }

  /** One data map in grey. Old Quick Looks read only the first channel of a texture. */
  grey(look: Look, name: DataMap): Promise<ArImage> | undefined {
    const { map, channel, level } = dataMap(look, name);
    const asItCame = (pixels: Pixels): boolean => keepsLevels(level) && startsWith(pixels, channel);
    return this.once([map], [name, level(0), level(255)], asItCame, ({ data, width, height }) => {
      const levels = Uint8ClampedArray.from({ length: 256 }, (_, byte) => level(byte));
      const grey = new Uint8Array(width * height);
      for (let at = 0; at < grey.length; at++) grey[at] = levels[data[at * 4 + channel]!]!;
      return this.jpeg({ width, height }, sharp(grey, { raw: { width, height, channels: 1 } }).toColourspace('b-w'));
    });
  }

  /** Occlusion, roughness and metalness in one image, as glTF has them. */
  packed(look: Look): Promise<ArImage> | undefined {
    const sources = (['occlusion', 'roughness', 'metalness'] as const).map((name) => dataMap(look, name));
    const maps = sources.map(({ map }) => map);
    return this.once(
      maps,
      sources.map(({ level }) => [level(0), level(255)]),
      (pixels) => sources.every(({ map, level }) => !map || (map.pixels === pixels && keepsLevels(level))),
      async ({ width, height }) => {
        const words = new Uint32Array(width * height);
        for (const map of new Set(maps)) {
          const level = (byte: number, channel: number): number =>
            sources[channel]?.map === map ? (sources[channel]?.level(byte) ?? 255) : 0;
          const own = map && wordsOf(mapChannels(await resized(map.pixels, width, height), level));
          // A channel with no map is white.
          const white = sources.reduce((word, source) => (source.map ? word : word | (255 << (source.channel * 8))), 0);
          for (let at = 0; at < words.length; at++) words[at]! |= own ? own[at]! : white;
        }
        const data = new Uint8Array(words.buffer);
        return this.rgb({ data, width, height });
      },
    );
  }

  /** `encode` gets the largest of the maps, within the budget. `asItCame` says whether its own file would serve too. */
  private once(
    maps: (TextureMap | undefined)[],
    settings: unknown,
    asItCame: (pixels: Pixels) => boolean,
    encode: (pixels: Pixels) => Promise<ArImage>,
  ): Promise<ArImage> | undefined {
    const [largest] = maps.flatMap((map) => map?.pixels ?? []).toSorted((a, b) => b.data.length - a.data.length);
    if (!largest) return undefined;
    const ids = maps.map((map) => this.ids.get(map?.pixels) ?? this.ids.set(map?.pixels, this.ids.size).size - 1);
    const key = JSON.stringify([ids, settings]);
    return this.encoded.getOrInsertComputed(key, async () => {
      const image = await this.remembered(maps, settings, () => within(largest, this.budget.maxSide).then(encode));
      const smallest = asItCame(largest) ? await this.noLargerThanItCame(image, largest) : image;
      return { ...smallest, seeThrough: image.type === 'png' };
    });
  }

  private async noLargerThanItCame(image: ArImage, pixels: Pixels): Promise<ArImage> {
    const file = fileOf(pixels);
    const original = file && (await originalOf(file));
    if (!original || original.content.length > image.content.length) return image;
    const { content, format, width, height } = original;
    if (format !== 'jpeg' && format !== 'png') return image;
    if (width === image.width && height === image.height) return { content, type: format, width, height };
    for (const quality of format === 'jpeg' ? THRIFTY_QUALITIES : []) {
      const scaled = imageOf(await resized(pixels, image.width, image.height)).removeAlpha();
      const thrifty = await scaled.jpeg({ quality, trellisQuantisation: true }).toBuffer();
      if (thrifty.length <= content.length) return { ...image, content: thrifty };
    }
    return image;
  }

  private async remembered(
    maps: (TextureMap | undefined)[],
    settings: unknown,
    encode: () => Promise<ArImage>,
  ): Promise<ArImage> {
    if (!this.cache) return encode();
    const { maxSide, quality } = this.budget;
    const inputs = [maps.map((map) => map && [hashOf(map.pixels.data), map.pixels.width]), settings, maxSide, quality];
    const { content, format } = await this.cache(inputs, async () => {
      const image = await encode();
      return { content: image.content, format: image.type };
    });
    const [width, height] = ImageUtils.getSize(content, `image/${format}`)!;
    return { content, type: format, width, height };
  }

  private rgb(pixels: Pixels): Promise<ArImage> {
    return this.jpeg(pixels, imageOf(pixels).removeAlpha());
  }

  private async jpeg({ width, height }: Omit<Pixels, 'data'>, image: Sharp): Promise<ArImage> {
    const content = await image.jpeg({ quality: this.budget.quality, chromaSubsampling: '4:4:4' }).toBuffer();
    return { content, type: 'jpeg', width, height };
  }
}

export function dataMap({ maps, occlusionStrength, roughness, metalness }: Look, name: DataMap) {
  if (name === 'occlusion')
    return {
      map: maps.occlusion,
      channel: 0 as const,
      level: (byte: number) => 255 + (byte - 255) * occlusionStrength,
    };
  const [channel, factor] = name === 'roughness' ? [1 as const, roughness] : [2 as const, metalness];
  return { map: maps.metalRough, channel, level: (byte: number) => byte * factor };
}

async function png(pixels: Pixels): Promise<ArImage> {
  const content = await imageOf(pixels).png({ compressionLevel: 6, adaptiveFiltering: true }).toBuffer();
  return { content, type: 'png', width: pixels.width, height: pixels.height };
}

function steepened({ data, width, height }: Pixels, scale: number): Pixels {
  const result = new Uint8ClampedArray(data.length).fill(255);
  for (let at = 0; at < data.length; at += 4) {
    const x = (data[at]! - 127.5) * scale;
    const y = (data[at + 1]! - 127.5) * scale;
    const z = data[at + 2]! - 127.5;
    const unit = 127.5 / Math.sqrt(x * x + y * y + z * z);
    result[at] = 127.5 + x * unit;
    result[at + 1] = 127.5 + y * unit;
    result[at + 2] = 127.5 + z * unit;
  }
  return { data: new Uint8Array(result.buffer), width, height };
}
