import { TextureInfo, type Document } from '@gltf-transform/core';
import type { Options } from '../contract/generation';
import type { Note } from '../contract/notes';
import { markOverhang } from '../../../pipeline/geometry/overhang';
import { createPrimitive } from '../../../pipeline/geometry/primitives';
import { sceneOf } from '../../../pipeline/geometry/surfaces';
import { concatenate, transformed, type Triangles } from '../../../pipeline/geometry/triangles';
import { createDocument } from '../../../pipeline/io';
import { markEncoded } from '../../../pipeline/optimise/textures';
import type { Image } from './textures';

/** A product in one of its sizes. */
export interface GeneratedModel {
  document: Document;
  notes: Note[];
  /** What the photo decided, where the recipe left it open. */
  found?: Partial<Pick<Options, 'corners' | 'style'>>;
}

export interface Finish {
  /** In linear light. */
  colour?: readonly number[];
  picture?: Image;
  normals?: Image;
  roughness: number;
  metal?: boolean;
  /** The wrap mode of its textures. They repeat by default. */
  edges?: keyof typeof WRAPS;
}

export interface Piece extends Finish {
  name: string;
  surfaces: Triangles[];
  /** A fringe: cut out by its picture's alpha, seen from both sides, and not counted in the stated size. */
  overhang?: boolean;
}

const WRAPS = { repeat: TextureInfo.WrapMode.REPEAT!, clamp: TextureInfo.WrapMode.CLAMP_TO_EDGE! };

/** A model with a part and a material for each piece, so that the editor can restyle each. */
export function assemble(pieces: Piece[], matrix: number[]): Document {
  const document = createDocument();
  const texture = ({ name, bytes }: Image) =>
    markEncoded(document.createTexture(name).setImage(bytes).setMimeType('image/webp'));
  for (const {
    name,
    surfaces,
    colour = [],
    picture,
    normals,
    roughness,
    metal,
    edges = 'repeat',
    overhang,
  } of pieces) {
    const [red = 1, green = 1, blue = 1] = colour;
    const material = document
      .createMaterial(name)
      .setBaseColorFactor([red, green, blue, 1])
      .setRoughnessFactor(roughness)
      .setMetallicFactor(metal ? 1 : 0)
      .setBaseColorTexture(picture ? texture(picture) : null)
      .setNormalTexture(normals ? texture(normals) : null);
    for (const info of [material.getBaseColorTextureInfo(), material.getNormalTextureInfo()])
      info?.setWrapS(WRAPS[edges]).setWrapT(WRAPS[edges]);
    const primitive = createPrimitive(document, transformed(concatenate(surfaces), matrix), material);
    const node = document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive));
    sceneOf(document).addChild(node);
    if (overhang) {
      material.setAlphaMode('MASK').setDoubleSided(true);
      markOverhang(node);
    }
  }
  return document;
}
