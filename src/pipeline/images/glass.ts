// AR viewers and posters draw glass as a see-through surface, which is as opaque as the light that the glass stops.
import { Mesh, Node, Primitive, type Material, type Texture, type TextureInfo } from '@gltf-transform/core';
import type { Transmission, Volume } from '@gltf-transform/extensions';
import { clamp, LINEAR_OF_BYTE, luminance, mix, srgbByte, times, toLinear, toSrgb, WHITE, type Rgb } from './colour';
import type { Look, TextureMap } from './look';
import { lookPixelsOf } from './look-side';
import { resized, summarise } from './pixels';
import { mappingOf, samePlace } from './sampling';

/** Clear glass keeps this much opacity, so that its reflections still show. */
const GLASS_OPACITY = 0.25;
/** A material with less glass than this stays solid, since see-through surfaces are drawn less well. */
const LEAST_CLEAR = 0.05;

const opacityOf = (clear: number, tint: Rgb): number => 1 - clear * clamp(luminance(tint)) * (1 - GLASS_OPACITY);

/** A volume's thickness is in its mesh's units, and the distance over which it tints in metres. */
function scaleOf(material: Material): number {
  const node = material
    .listParents()
    .flatMap((primitive) => (primitive instanceof Primitive ? primitive.listParents() : []))
    .flatMap((mesh) => (mesh instanceof Mesh ? mesh.listParents() : []))
    .find((parent) => parent instanceof Node);
  return node ? Math.cbrt(Math.abs(node.getWorldScale().reduce((all, side) => all * side))) : 1;
}

/** The light that is left after a thickness from 0 to 1. */
function volumeTint(material: Material, volume: Volume | null): (thickness: number) => Rgb {
  const whole = volume ? (volume.getThicknessFactor() * scaleOf(material)) / volume.getAttenuationDistance() : 0;
  const colour = whole > 0 && whole < Infinity ? volume!.getAttenuationColor() : WHITE;
  return (thickness) => colour.map((value) => (value === 1 ? 1 : value ** (whole * thickness))) as Rgb;
}

/**
 * What lies behind shows through untinted, so the surface must be deeper than the `shade` that the eye should get, or
 * it looks milky. Both are in sRGB, where browsers blend.
 */
const deepened = (shade: number, opacity: number): number => clamp(1 - (1 - shade) / opacity);

/** A texture that holds a value in one channel. */
async function valueMap(texture: Texture | null | undefined, info: TextureInfo | null | undefined, channel: number) {
  if (!texture || !info) return undefined;
  const pixels = await lookPixelsOf(texture);
  return { pixels, mapping: mappingOf(info), ...summarise(pixels, false, [channel]) };
}

/** `opacity` is the mean share of the light that the glass stops. */
export async function withGlass(look: Look, material: Material): Promise<{ look: Look; opacity: number }> {
  const glass = material.getExtension<Transmission>('KHR_materials_transmission');
  if (!glass) return { look, opacity: 1 };
  const { colour: colourMap, metalRough } = look.maps;
  const clearMap = await valueMap(glass.getTransmissionTexture(), glass.getTransmissionTextureInfo(), 0);
  const factor = glass.getTransmissionFactor();
  const clearOf = (transmission: number, metalness: number): number =>
    clamp(factor * transmission * (1 - look.metalness * metalness));
  const clear = clearOf(clearMap?.mean[0] ?? 1, metalRough?.mean[2] ?? 1);
  if (clear <= LEAST_CLEAR) return { look, opacity: 1 };

  const volume = material.getExtension<Volume>('KHR_materials_volume');
  const thicknessMap = await valueMap(volume?.getThicknessTexture(), volume?.getThicknessTextureInfo(), 1);
  const tintAt = volumeTint(material, volume);
  const inside = tintAt(thicknessMap?.mean[1] ?? 1);
  const [red, green, blue, alpha] = look.colour;
  const own: Rgb = [red, green, blue];
  const opacity = opacityOf(clear, times(times(own, inside), (colourMap?.mean.slice(0, 3) as Rgb) ?? 1));
  const partlyMetal = look.metalness > 0 && metalRough && summarise(metalRough.pixels, false, [2]).varies;
  const lead = colourMap ?? [clearMap, thicknessMap].find((map) => map?.varies) ?? (partlyMetal && metalRough);
  if (!lead) {
    const shade = times(own, mix(WHITE, inside, clear));
    const colour = shade.map((value) => toLinear(deepened(toSrgb(value), opacity))) as Rgb;
    return { look: { ...look, colour: [...colour, alpha * opacity], alphaMode: 'BLEND' }, opacity };
  }

  // Stained glass, a thick base, a printed label and a frame in the same texture each keep their own opacity.
  const { width, height } = lead.pixels;
  const bytesOf = async (map: TextureMap | undefined, channel: number): Promise<(at: number) => number> => {
    const mean = Math.round(255 * (map?.mean[channel] ?? 1));
    if (!map || !samePlace(map.mapping, lead.mapping)) return () => mean;
    const { data } = await resized(map.pixels, width, height);
    return (at) => data[at + channel]!;
  };
  const transmissionAt = await bytesOf(clearMap, 0);
  const thicknessAt = await bytesOf(thicknessMap, 1);
  const metalnessAt = await bytesOf(metalRough, 2);
  const tints = Array.from({ length: 256 }, (_, byte) => tintAt(byte / 255));
  const data = colourMap ? Uint8Array.from(colourMap.pixels.data) : new Uint8Array(width * height * 4).fill(255);
  const passed: Rgb = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const clearHere = clearOf(transmissionAt(at) / 255, metalnessAt(at) / 255);
    const left = tints[thicknessAt(at)]!;
    for (let channel = 0; channel < 3; channel++) {
      const surface = own[channel]! * LINEAR_OF_BYTE[data[at + channel]!]!;
      passed[channel] = surface * left[channel]!;
      data[at + channel] = srgbByte(surface + (passed[channel]! - surface) * clearHere);
    }
    const opacityHere = opacityOf(clearHere, passed);
    for (let byte = at; byte < at + 3; byte++) data[byte] = 255 * deepened(data[byte]! / 255, opacityHere) + 0.5;
    const stated = (alpha * data[at + 3]!) / 255;
    const cover =
      look.alphaMode === 'BLEND' ? stated : Number(look.alphaMode === 'OPAQUE' || stated >= look.alphaCutoff);
    data[at + 3] = 255 * cover * opacityHere + 0.5;
  }
  const pixels = { data, width, height };
  const map = { pixels, mapping: lead.mapping, mean: summarise(pixels, true, [0, 1, 2, 3]).mean };
  return { look: { ...look, colour: [...WHITE, 1], alphaMode: 'BLEND', maps: { ...look.maps, colour: map } }, opacity };
}
