// AR viewers and posters draw glass as a see-through surface, which is as opaque as the light that the glass stops.
import { Mesh, Node, Primitive, type Material } from '@gltf-transform/core';
import type { Transmission, Volume } from '@gltf-transform/extensions';
import { clamp, LINEAR_OF_BYTE, luminance, mix, times, WHITE, type Rgb } from './colour';
import type { Look, TextureMap } from './look';
import { lookPixelsOf } from './look-side';
import { meanOf, resized, summarise } from './pixels';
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

/** The light that is left after the glass's mean thickness. */
async function volumeTint(material: Material): Promise<Rgb> {
  const volume = material.getExtension<Volume>('KHR_materials_volume');
  if (!volume) return WHITE;
  const thickness = volume.getThicknessFactor() * (await meanOf(volume.getThicknessTexture(), false))[1];
  const depth = (thickness * scaleOf(material)) / volume.getAttenuationDistance();
  return depth > 0 && depth < Infinity ? (volume.getAttenuationColor().map((value) => value ** depth) as Rgb) : WHITE;
}

async function transmissionMap(glass: Transmission): Promise<TextureMap | undefined> {
  const texture = glass.getTransmissionTexture();
  if (!texture) return undefined;
  const pixels = await lookPixelsOf(texture);
  return { pixels, mapping: mappingOf(glass.getTransmissionTextureInfo()!), mean: summarise(pixels, false, [0]).mean };
}

/** `opacity` is the mean share of the light that the glass stops. */
export async function withGlass(look: Look, material: Material): Promise<{ look: Look; opacity: number }> {
  const glass = material.getExtension<Transmission>('KHR_materials_transmission');
  if (!glass) return { look, opacity: 1 };
  const { colour: colourMap, metalRough } = look.maps;
  const clearMap = await transmissionMap(glass);
  const clearOf = (transmission: number, metalness: number): number =>
    clamp(glass.getTransmissionFactor() * transmission * (1 - look.metalness * metalness));
  const clear = clearOf(clearMap?.mean[0] ?? 1, metalRough?.mean[2] ?? 1);
  if (clear <= LEAST_CLEAR) return { look, opacity: 1 };

  const [red, green, blue, alpha] = look.colour;
  const inside = await volumeTint(material);
  const tint = times<Rgb>([red, green, blue], inside);
  const colour = mix([red, green, blue], tint, clear);
  const opacity = opacityOf(clear, times(tint, (colourMap?.mean.slice(0, 3) as Rgb | undefined) ?? 1));
  const lead = colourMap ?? (clearMap && summarise(clearMap.pixels, false, [0]).varies ? clearMap : undefined);
  if (!lead) return { look: { ...look, colour: [...colour, alpha * opacity], alphaMode: 'BLEND' }, opacity };

  // Stained glass, a printed label and a frame in the same texture each keep their own opacity.
  const { width, height } = lead.pixels;
  const levelsOf = async (map: TextureMap | undefined, channel: number): Promise<(at: number) => number> => {
    if (!map || !samePlace(map.mapping, lead.mapping)) return () => map?.mean[channel] ?? 1;
    const { data } = await resized(map.pixels, width, height);
    return (at) => data[at + channel]! / 255;
  };
  const transmissionAt = await levelsOf(clearMap, 0);
  const metalnessAt = await levelsOf(metalRough, 2);
  const data = colourMap ? Uint8Array.from(colourMap.pixels.data) : new Uint8Array(width * height * 4).fill(255);
  const texel: Rgb = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    for (let channel = 0; channel < 3; channel++)
      texel[channel] = tint[channel]! * LINEAR_OF_BYTE[data[at + channel]!]!;
    const own = (alpha * data[at + 3]!) / 255;
    const cover = look.alphaMode === 'BLEND' ? own : Number(look.alphaMode === 'OPAQUE' || own >= look.alphaCutoff);
    data[at + 3] = 255 * cover * opacityOf(clearOf(transmissionAt(at), metalnessAt(at)), texel) + 0.5;
  }
  const pixels = { data, width, height };
  const map = { pixels, mapping: lead.mapping, mean: summarise(pixels, true, [0, 1, 2, 3]).mean };
  return {
    look: { ...look, colour: [...colour, 1], alphaMode: 'BLEND', maps: { ...look.maps, colour: map } },
    opacity,
  };
}
