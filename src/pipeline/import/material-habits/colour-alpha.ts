// Most formats cannot say that a colour map's alpha is a cut-out, as of cane, a fringe or a leaf.
import type { Document, Material } from '@gltf-transform/core';
import { indicesOf, floatsOf } from '../../geometry/primitives';
import { isOpaque, pixelsOf, type Pixels } from '../../images/pixels';
import { mappedUvs, mappingOf, sample, uvArea, type Mapping } from '../../images/sampling';
import { originOf } from '../materials';
import type { Source } from '../source';
import { partsByMaterial, type Part } from './parts';

const SAMPLES = 20_000;
/** Alpha at or under the first is clear, and at or over the second solid. */
const CLEAR = 16;
const SOLID = 240;
/** A bake's alpha ends at the edge of each UV island. A hole counts only if it is this share of the image wide. */
const EDGE = 1 / 1024;
/** Game engines keep other data in the alpha, and say so in the name. */
const OTHER_DATA = /(?<![a-z])(smoothness|gloss(iness)?|spec(ular)?|roughness)(?![a-z])/i;
const OPACITY = /transparen|opacity|alpha/i;

/** Shares of the surface. */
interface Coverage {
  clear: number;
  solid: number;
}

/** Only the pixels that the triangles lie on count. */
function coverageOf(pixels: Pixels, mapping: Mapping, parts: Part[]): Coverage | undefined {
  const semantic = `TEXCOORD_${mapping.set}`;
  const meshes = parts.flatMap(({ primitive }) => {
    const own = primitive.getAttribute(semantic);
    if (!own) return [];
    const indices = indicesOf(primitive);
    const attributes = { POSITION: new Float32Array(), [semantic]: floatsOf(own, 2) };
    return { indices, uvs: mappedUvs({ indices, attributes }, mapping) };
  });
  const areaOf = (indices: Uint32Array, uvs: Float32Array, at: number) => Math.abs(uvArea(indices, uvs, at)) || 0;
  let total = 0;
  for (const { indices, uvs } of meshes)
    for (let at = 0; at < indices.length / 3; at++) total += areaOf(indices, uvs, at);
  if (!(total > 0 && total < Infinity)) return undefined;

  const texel = new Float32Array(4);
  const alphaAt = (u: number, v: number): number => {
    const { width, height } = pixels;
    sample(pixels, mapping, (Math.floor(u * width) + 0.5) / width, (Math.floor(v * height) + 0.5) / height, texel);
    return texel[3]!;
  };
  const isHole = (u: number, v: number): boolean =>
    [-EDGE, EDGE].every((step) => Math.max(alphaAt(u + step, v), alphaAt(u, v + step)) < SOLID);
  const count = { all: 0, clear: 0, solid: 0 };
  let due = 0;
  for (const { indices, uvs } of meshes) {
    for (let triangle = 0; triangle < indices.length / 3; triangle++) {
      for (due += (areaOf(indices, uvs, triangle) / total) * SAMPLES; count.all < due - 0.5; count.all++) {
        // An even spread over the triangle that repeats from run to run.
        const far = Math.sqrt((count.all * 0.754877666 + 0.5) % 1);
        const side = (count.all * 0.569840291 + 0.5) % 1;
        const corner = (at: number, axis: number): number => uvs[indices[triangle * 3 + at]! * 2 + axis]!;
        const along = (axis: number): number =>
          corner(0, axis) * (1 - far) + (corner(1, axis) * (1 - side) + corner(2, axis) * side) * far;
        const alpha = alphaAt(along(0), along(1));
        if (alpha >= SOLID) count.solid++;
        else if (alpha <= CLEAR && isHole(along(0), along(1))) count.clear++;
      }
    }
  }
  return { clear: count.clear / count.all, solid: count.solid / count.all };
}

/** Gloss fills the range between clear and solid, and an alpha that nobody set is clear all over. */
function modeOf({ clear, solid }: Coverage, name: string): ReturnType<Material['getAlphaMode']> {
  const between = 1 - clear - solid;
  if (clear > 0.999) return 'OPAQUE';
  if (OPACITY.test(name) && between > 0.1) return 'BLEND';
  if (clear < 0.001 || (OTHER_DATA.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')) && between > 0.1)) return 'OPAQUE';
  return between < 0.15 ? 'MASK' : clear > 0.1 && between < 0.5 ? 'BLEND' : 'OPAQUE';
}

export async function cutOutByColourAlpha(source: Source, document: Document): Promise<void> {
  for (const [material, parts] of partsByMaterial(document)) {
    const spec = originOf(material)?.spec;
    const texture = material.getBaseColorTexture();
    if (!spec || spec.statesOpacity || !texture || material.getAlphaMode() !== 'OPAQUE') continue;
    const pixels = await pixelsOf(texture);
    const coverage = !isOpaque(pixels) && coverageOf(pixels, mappingOf(material.getBaseColorTextureInfo()!), parts);
    const mode = coverage ? modeOf(coverage, texture.getName()) : 'OPAQUE';
    if (mode === 'OPAQUE' || !source.follows('colourAlpha', texture.getName())) continue;
    if (spec.alphaCutoff) material.setAlphaMode('MASK').setAlphaCutoff(Math.min(spec.alphaCutoff, 1));
    else material.setAlphaMode(mode);
  }
}
