// AR viewers draw one UV set with no vertex colours, and Quick Look one UV transform. This bakes a surface down to that.
import { interpolate } from '../../geometry/rasterise';
import type { Triangles } from '../../geometry/triangles';
import { LINEAR_OF_BYTE, srgbByte, type Rgba } from '../../images/colour';
import { SLOTS, withoutMap, type Look, type Slot, type TextureMap } from '../../images/look';
import { MAX_SIDE, type Pixels } from '../../images/pixels';
import { CLAMP_TO_EDGE, mappedUvs, sample, samePlace, tangentFrame, uvArea, type Mapping } from '../../images/sampling';
import { slotMessages } from '../../messages';
import { lossMessages } from '../messages';
import { materialLabel, type Losses } from './losses';
import { isUnwrapped, mapAtlas, mapUnwrapped, type TexelMap } from './texel-map';

/** All of the look's maps lie on the mesh's `TEXCOORD_0`, untransformed. */
export interface Baked<T extends Triangles> {
  mesh: T;
  look: Look;
}

const OWN_UVS: Mapping = { set: 0, matrix: [1, 0, 0, 0, 1, 0], wrapS: CLAMP_TO_EDGE, wrapT: CLAMP_TO_EDGE };
const MIN_BAKED_SIDE = 512;
const COLOUR_CELL = 32;
/** A texture is baked into an atlas only if that shrinks its pixel count by at most this factor. */
const MAX_DETAIL_LOSS = 16;
const WHITE: Pixels = { data: new Uint8Array(4).fill(255), width: 1, height: 1 };

function withUvs<T extends Triangles>(mesh: T, uvs: Float32Array | undefined): T {
  const { POSITION, NORMAL, JOINTS_0, WEIGHTS_0 } = mesh.attributes;
  return { ...mesh, attributes: { POSITION, NORMAL, TEXCOORD_0: uvs, JOINTS_0, WEIGHTS_0 } };
}

/** Draws one map, times the vertex colours if it is the colour map, into the texture that `target` describes. */
function redraw(mesh: Triangles, slot: Slot, map: TextureMap, targetUvs: Float32Array, target: TexelMap): TextureMap {
  const { indices } = mesh;
  const uvs = mappedUvs(mesh, map.mapping);
  const tints = slot === 'colour' ? mesh.attributes.COLOR_0 : undefined;
  const data = new Uint8ClampedArray(target.side ** 2 * 4);
  const texel = new Float32Array(4);
  const from = new Float32Array(6);
  const to = new Float32Array(6);
  const dot = (a: number, b: number): number =>
    from[a]! * to[b]! + from[a + 1]! * to[b + 1]! + from[a + 2]! * to[b + 2]!;
  let framed = -1;
  for (let pixel = 0; pixel < target.triangles.length; pixel++) {
    const triangle = target.triangles[pixel]!;
    // An unused pixel repeats the last one drawn, which costs few bytes.
    if (triangle >= 0) {
      const second = target.weights[pixel * 2]!;
      const third = target.weights[pixel * 2 + 1]!;
      sample(
        map.pixels,
        map.mapping,
        interpolate(uvs, 2, 0, indices, triangle, second, third),
        interpolate(uvs, 2, 1, indices, triangle, second, third),
        texel,
      );
      for (let channel = 0; tints && channel < 4; channel++) {
        const tint = interpolate(tints, 4, channel, indices, triangle, second, third);
        texel[channel] = channel < 3 ? srgbByte(LINEAR_OF_BYTE[Math.round(texel[channel]!)]! * tint) : texel[3]! * tint;
      }
      if (slot === 'normal') {
        // A normal map is relative to the direction of its UVs. Its green points against v.
        if (framed !== triangle) {
          tangentFrame(mesh, uvs, triangle, from);
          tangentFrame(mesh, targetUvs, triangle, to);
          framed = triangle;
        }
        const u = texel[0]! - 127.5;
        const v = 127.5 - texel[1]!;
        texel[0] = 127.5 + u * dot(0, 0) + v * dot(3, 0);
        texel[1] = 127.5 - (u * dot(0, 3) + v * dot(3, 3));
      }
    }
    for (let channel = 0; channel < 4; channel++) data[pixel * 4 + channel] = texel[channel]!;
  }
  return {
    ...map,
    mapping: OWN_UVS,
    pixels: { data: new Uint8Array(data.buffer), width: target.side, height: target.side },
  };
}

/** How many pixels of a map the mesh shows, counting each repeat. */
function pixelsShown(mesh: Triangles, { pixels, mapping }: TextureMap): number {
  const uvs = mappedUvs(mesh, mapping);
  let area = 0;
  for (let triangle = 0; triangle * 3 < mesh.indices.length; triangle++)
    area += Math.abs(uvArea(mesh.indices, uvs, triangle)) / 2;
  return area * pixels.width * pixels.height;
}

/** Moves vertex colours into the look's own colour, as their mean. `even` says whether that lost nothing. */
function averageTints<T extends Triangles>({ mesh, look }: Baked<T>): Baked<T> & { even: boolean } {
  const { COLOR_0: tints, ...attributes } = mesh.attributes;
  if (!tints) return { mesh, look, even: true };
  const mean = [0, 0, 0, 0];
  tints.forEach((value, at) => (mean[at % 4]! += (value * 4) / tints.length));
  const even = tints.every((value, at) => Math.abs(value - mean[at % 4]!) < 0.004);
  const colour = look.colour.map((value, at) =>
    at === 3 && look.alphaMode === 'OPAQUE' ? value : value * mean[at]!,
  ) as Rgba;
  return { mesh: { ...mesh, attributes }, look: { ...look, colour }, even };
}

/** Fallback that keeps the lead map sharp. The other maps take its tiling, or are replaced by their mean. */
function approximate<T extends Triangles>(source: Baked<T>, lead: Mapping, losses: Losses): Baked<T> {
  const { mesh, look: tinted, even } = averageTints(source);
  if (!even) losses.add(lossMessages.vertexColours({ material: materialLabel(tinted) }));
  let look = tinted;
  for (const slot of SLOTS) {
    const map = look.maps[slot];
    if (!map || samePlace(map.mapping, lead)) continue;
    const keep = map.mapping.set === lead.set && slot !== 'occlusion';
    const values = { slot: slotMessages[slot === 'metalRough' ? 'roughness' : slot](), material: materialLabel(look) };
    losses.add(keep ? lossMessages.mapRetiled(values) : lossMessages.mapLeftOut(values));
    if (!keep) look = withoutMap(look, slot);
  }
  return { mesh: withUvs(mesh, mappedUvs(mesh, lead)), look };
}

export function toOneUvSet<T extends Triangles>(source: Baked<T>, maxSide: number, losses: Losses): Baked<T> {
  const averaged = averageTints(source);
  const { mesh, look } = averaged.even ? averaged : source;
  const tinted = !averaged.even;
  const maps = SLOTS.flatMap((slot) => (look.maps[slot] ? [{ slot, ...look.maps[slot] }] : []));
  const [lead] = maps;
  const strays = maps.filter(({ mapping }) => !samePlace(mapping, lead!.mapping));
  if (!tinted && !strays.length) return { mesh: withUvs(mesh, lead && mappedUvs(mesh, lead.mapping)), look };

  const bake = (onto: T, uvs: Float32Array, target: TexelMap, kept?: Mapping): Baked<T> => {
    const sources = {
      ...(tinted && { colour: { pixels: WHITE, mapping: OWN_UVS, mean: [1, 1, 1, 1] as Rgba } }),
      ...look.maps,
    };
    const redrawn = (Object.entries(sources) as [Slot, TextureMap][]).map(([slot, map]) => {
      const fits = kept && samePlace(map.mapping, kept) && !(tinted && slot === 'colour') && map.pixels !== WHITE;
      return [slot, fits ? map : redraw(onto, slot, map, uvs, target)];
    });
    return { mesh: withUvs(onto, uvs), look: { ...look, maps: Object.fromEntries(redrawn) as Look['maps'] } };
  };

  const shown = lead ? pixelsShown(mesh, lead) : 0;
  const bakeable = shown <= MAX_SIDE ** 2 * MAX_DETAIL_LOSS;
  const affectsColour = tinted || strays.some(({ slot }) => slot === 'emissive');
  const candidates = affectsColour && bakeable ? maps : maps.slice(0, 1);
  const unwrapped = candidates.find(({ mapping }) => isUnwrapped(mesh, mappedUvs(mesh, mapping)));
  if (unwrapped) {
    const uvs = mappedUvs(mesh, unwrapped.mapping);
    const side = Math.max(MIN_BAKED_SIDE, ...maps.flatMap(({ pixels }) => [pixels.width, pixels.height]));
    return bake(mesh, uvs, mapUnwrapped(mesh, uvs, Math.min(maxSide, side)), unwrapped.mapping);
  }
  if (lead && !(affectsColour && bakeable)) return approximate({ mesh, look }, lead.mapping, losses);
  // A triangle fills about a third of its cell.
  const atlas = mapAtlas(mesh, Math.max(COLOUR_CELL, Math.sqrt((shown * 9) / mesh.indices.length)), maxSide);
  return bake(atlas.mesh, atlas.uvs, atlas.map);
}
