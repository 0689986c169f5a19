// A specular-glossiness material keeps a metal's colour in its specular part, which AR viewers do not read.
import type { Material, Texture } from '@gltf-transform/core';
import type { IOR, Specular } from '@gltf-transform/extensions';
import { clamp, LINEAR_OF_BYTE, srgbByte, type Rgb } from './colour';
import type { Look, TextureMap } from './look';
import { resized, summarise, type Pixels } from './pixels';
import { mappingOf } from './sampling';

export const DIELECTRIC = 0.04;
/** Import marks such a material with an impossible index of refraction. */
const MARK_IOR = 100;

/** Seen head on. */
export const reflectanceOf = (ior: number): number => ((ior - 1) / (Math.abs(ior) + 1)) ** 2;

const brightness = (colour: Rgb): number =>
  Math.sqrt(0.299 * colour[0] ** 2 + 0.587 * colour[1] ** 2 + 0.114 * colour[2] ** 2);

/** Finds the metalness that reflects as much, and turns `diffuse` into the base colour that goes with it. */
export function metalOfSpecular(diffuse: Rgb, specular: Rgb): number {
  const scattered = (1 - Math.max(...specular)) / (1 - DIELECTRIC);
  const reflected = brightness(specular);
  const b = brightness(diffuse) * scattered + reflected - 2 * DIELECTRIC;
  const metal =
    reflected < DIELECTRIC
      ? 0
      : clamp((Math.sqrt(b * b + 4 * DIELECTRIC * (reflected - DIELECTRIC)) - b) / (2 * DIELECTRIC));
  for (let channel = 0; channel < 3; channel++) {
    const asPaint = (diffuse[channel]! * scattered) / Math.max(1 - metal, 1e-4);
    const asMetal = (specular[channel]! - DIELECTRIC * (1 - metal)) / Math.max(metal, 1e-4);
    diffuse[channel] = clamp(asPaint + (asMetal - asPaint) * metal * metal);
  }
  return metal;
}

export const isSpecularGlossy = (material: Material): boolean =>
  (material.getExtension<IOR>('KHR_materials_ior')?.getIOR() ?? 1) >= MARK_IOR;

export async function withSpecularAsMetal(
  look: Look,
  material: Material,
  pixelsOf: (texture: Texture) => Promise<Pixels>,
): Promise<Look> {
  const extension = material.getExtension<Specular>('KHR_materials_specular');
  if (!extension || !isSpecularGlossy(material)) return look;
  const factor = extension.getSpecularColorFactor();
  const texture = extension.getSpecularColorTexture();
  const { colour, metalRough } = look.maps;
  const plain = { ...look, effects: look.effects.filter((effect) => effect !== 'specular') };
  const lead =
    colour ??
    (texture && { pixels: await pixelsOf(texture), mapping: mappingOf(extension.getSpecularColorTextureInfo()!) });
  const diffuse = look.colour.slice(0, 3) as Rgb;
  if (!lead) {
    const metalness = metalOfSpecular(diffuse, factor);
    return { ...plain, metalness, colour: [...diffuse, look.colour[3]] };
  }

  const { width, height } = lead.pixels;
  const fitted = async (pixels: Pixels | null | undefined): Promise<Uint8Array | undefined> =>
    pixels ? (await resized(pixels, width, height)).data : undefined;
  const speculars = await fitted(texture && (await pixelsOf(texture)));
  const roughnesses = await fitted(metalRough?.pixels);
  const colours = new Uint8Array(width * height * 4);
  const packed = new Uint8Array(width * height * 4).fill(255);
  const specular: Rgb = [0, 0, 0];
  for (let at = 0; at < colours.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) {
      diffuse[channel] = look.colour[channel]! * LINEAR_OF_BYTE[colour?.pixels.data[at + channel] ?? 255]!;
      specular[channel] = factor[channel]! * LINEAR_OF_BYTE[speculars?.[at + channel] ?? 255]!;
    }
    packed[at + 1] = roughnesses?.[at + 1] ?? 255;
    packed[at + 2] = metalOfSpecular(diffuse, specular) * 255;
    for (let channel = 0; channel < 3; channel++) colours[at + channel] = srgbByte(diffuse[channel]!);
    colours[at + 3] = colour?.pixels.data[at + 3] ?? 255;
  }
  const mapOf = (data: Uint8Array, srgb: boolean): TextureMap => {
    const pixels = { data, width, height };
    return { pixels, mapping: lead.mapping, mean: summarise(pixels, srgb, [0, 1, 2, 3]).mean };
  };
  return {
    ...plain,
    colour: [1, 1, 1, look.colour[3]],
    metalness: 1,
    maps: { ...look.maps, colour: mapOf(colours, true), metalRough: mapOf(packed, false) },
  };
}
