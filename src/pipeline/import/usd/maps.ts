// A USD texture can scale and shift its values in any way. glTF has a factor; the rest is worked into the pixels.
import { LINEAR_OF_BYTE, toSrgb, type Rgb } from '../../images/colour';
import { decodedOnce, mapChannels } from '../../images/pixels';
import { checkLimit } from '../../limits';
import { pngOf, prepareImage } from '../images/prepare-image';
import type { MapSlot, MapSpec } from '../material-spec';
import { referencedName } from '../references';
import type { Source } from '../source';
import type { Texture } from './textures';

const isFactor = (scale: number): boolean => scale >= 0 && scale <= 1;

export class Maps {
  private readonly redrawn = new Map<string, Promise<Uint8Array | undefined>>();

  constructor(private readonly source: Source) {}

  async mapOf(slot: MapSlot, texture: Texture): Promise<MapSpec> {
    const { map, scale, bias, space } = texture;
    if (slot === 'bump') {
      // The usual scale is 2, which unpacks the image. Many files leave it out.
      const [x = 1, y = 1, z = 1] = scale;
      const turned: Texture = { ...texture, scale: [-1, 1, 1, 1], bias: [1, 0, 0, 0], space: 'raw' };
      const image = x < 0 ? await this.redraw(turned, false) : map;
      return { ...image, kind: 'normal', strength: z ? Math.abs(x / z) : 1, inverted: y < 0 || undefined };
    }
    if (slot === 'colour' || slot === 'emissive') {
      const isPlain =
        space !== 'raw' &&
        !map.channel &&
        !bias.slice(0, 3).some(Boolean) &&
        scale.slice(0, 3).every((part) => part >= 0);
      return isPlain ? { ...map, tint: scale.slice(0, 3) as Rgb } : this.redraw(texture, true);
    }
    const channel = map.channel ?? (slot === 'opacity' ? undefined : 'r');
    const at = 'rgba'.indexOf(channel ?? 'r');
    const factor = scale[at]!;
    const shift = bias[at]!;
    const own = { ...map, channel };
    if (space !== 'sRGB' || channel === 'a') {
      if (slot === 'occlusion' && isFactor(factor) && Math.abs(factor + shift - 1) < 1e-3)
        return { ...own, strength: factor };
      if (slot !== 'occlusion' && isFactor(factor) && !shift) return { ...own, factor };
      if (factor === -1 && shift === 1) return { ...own, inverted: true };
    }
    return this.redraw({ ...texture, map: own }, false);
  }

  private async redraw({ map, scale, bias, space }: Texture, isColour: boolean): Promise<MapSpec> {
    const { source } = this;
    const [reference = ''] = map.references;
    const from = [0, 1, 2].map((own) => (isColour && map.channel ? 'rgba'.indexOf(map.channel) : own));
    const isSrgb = space ? space === 'sRGB' : isColour;
    function level(byte: number, channel: number): number {
      const read = from[channel] ?? channel;
      const value = (isSrgb && read < 3 ? LINEAR_OF_BYTE[byte]! : byte / 255) * scale[read]! + bias[read]!;
      return (isColour && channel < 3 ? toSrgb(Math.max(0, value)) : value) * 255;
    }
    const recipe = [reference, from, scale, bias, isSrgb, isColour].join();
    const embedded = await this.redrawn.getOrInsertComputed(recipe, async () => {
      checkLimit(source.path, 'textures', this.redrawn.size + 1);
      const file = await source.open(reference, map.from);
      const image = file && (await prepareImage(source, referencedName(reference), file.bytes));
      return image && (await pngOf(mapChannels(await decodedOnce(image.bytes), level, from))).bytes;
    });
    // The recipe tells this image from others that are made of the same file.
    return embedded ? { ...map, embedded, references: [reference, recipe] } : map;
  }
}
