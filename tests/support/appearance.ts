// What a material looks like at one place of a model.
import { toLinear, toSrgb } from '../../src/pipeline/images/colour';
import { mappingOf } from '../../src/pipeline/images/sampling';
import { picture } from './models';
import { texelAt } from './pipeline';
import { seenAlong } from './rays';

export const RED = [204, 51, 51];
export const GREEN = [51, 170, 68];
export const BLUE = [51, 85, 204];
export const GOLD = [230, 180, 60];

export const linearOf = (bytes) => bytes.map((byte) => toLinear(byte / 255));

/** A PNG of one colour, or of `colour(u, v)`. */
export const png = (colour, side?) =>
  picture(typeof colour === 'function' ? colour : () => colour, side)
    .png()
    .toBuffer();

const twoDigits = (value) => Number(value.toFixed(2)) + 0;

/** The nearest surface at `[x, y]`, from the front. Its `slope` is the normal map's, to the right and upwards. */
export async function appearanceAt(document, point) {
  const [{ material, uv }] = seenAlong(document, point);
  const texel = async (slot) => {
    const texture = material[`get${slot}Texture`]();
    if (!texture) return undefined;
    const [a, b, c, d, e, f] = mappingOf(material[`get${slot}TextureInfo`]()).matrix;
    const [u, v] = [a * uv[0] + b * uv[1] + c, d * uv[0] + e * uv[1] + f].map((value) => value - Math.floor(value));
    return texelAt(texture, u, v);
  };
  const base = (await texel('BaseColor')) ?? [255, 255, 255, 255];
  const packed = (await texel('MetallicRoughness')) ?? [255, 255, 255];
  const normal = (await texel('Normal')) ?? [127.5, 127.5];
  const factor = material.getBaseColorFactor();
  const alpha = (base[3] / 255) * factor[3];
  const cover = { OPAQUE: 1, MASK: Number(alpha >= material.getAlphaCutoff()), BLEND: alpha };
  return {
    colour: linearOf(base.slice(0, 3)).map((value, at) => Math.round(255 * toSrgb(value * factor[at]))),
    opacity: twoDigits(cover[material.getAlphaMode()]),
    transmission: twoDigits(material.getExtension('KHR_materials_transmission')?.getTransmissionFactor() ?? 0),
    roughness: twoDigits((packed[1] / 255) * material.getRoughnessFactor()),
    metalness: twoDigits((packed[2] / 255) * material.getMetallicFactor()),
    slope: normal.slice(0, 2).map((byte) => twoDigits((byte / 127.5 - 1) * material.getNormalScale())),
  };
}

/** The colours at these distances along the line at height `y`. */
export const coloursAlong = (document, xs, y = 0.4) =>
  Promise.all(xs.map(async (x) => (await appearanceAt(document, [x, y])).colour));
