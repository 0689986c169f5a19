// A provider's model has no scale, and its proportions are a guess. This scales it to the product's size.
import type { Document } from '@gltf-transform/core';
import { cloneDocument } from '@gltf-transform/functions';
import { vectorOf } from '../../../contracts/affine';
import { formatSize, type Size } from '../contract/dimensions';
import type { Vector } from '../../../contracts/facts';
import { centreOf, modelBounds, sceneOf, sizeOf } from '../../../pipeline/geometry/surfaces';
import { imageOf, MAX_SIDE } from '../../../pipeline/images/pixels';
import { Refusal } from '../../../pipeline/refusal';
import type { GeneratedModel } from './assemble';
import { shapeMessages } from './messages';
import { readPhoto, type Photo } from './photo';

const UNNOTICED_STRETCH = 0.1;

const stretchOf = (scale: Vector): number => Math.max(...scale) / Math.min(...scale) - 1;

/** A copy that measures `size` exactly, standing on the origin. */
export function scaledTo(source: Document, size: Size): GeneratedModel {
  const { width, length, height = 0 } = size;
  const bounds = modelBounds(source);
  const now = sizeOf(bounds);
  if (Math.min(...now) < Math.max(...now) * 1e-3) throw new Refusal(shapeMessages.flatModel());
  // Shops differ on whether width or depth comes first. Take the order that stretches the model less.
  const [asWritten, swapped] = [
    [width, height, length],
    [length, height, width],
  ].map((sides) => vectorOf((axis) => sides[axis]! / now[axis])) as [Vector, Vector];
  const scale = stretchOf(swapped) < stretchOf(asWritten) - UNNOTICED_STRETCH ? swapped : asWritten;

  const document = cloneDocument(source);
  const [x, , z] = centreOf(bounds);
  const foot: Vector = [x, bounds.min[1], z];
  const scene = sceneOf(document);
  const holder = document.createNode('Size').setScale(scale);
  for (const child of scene.listChildren()) holder.addChild(child);
  scene.addChild(holder.setTranslation(vectorOf((axis) => -foot[axis] * scale[axis])));
  const stretch = stretchOf(scale);
  const percent = Math.round(stretch * 100);
  return {
    document,
    notes: stretch > UNNOTICED_STRETCH ? [{ about: 'reshaped', size: formatSize(size), percent }] : [],
  };
}

/** A JPEG that any provider reads: upright, in sRGB and on white. */
export async function photoForProvider(photo: Photo, turn?: number): Promise<Uint8Array> {
  return imageOf(await readPhoto(photo, MAX_SIDE, turn))
    .flatten({ background: '#fff' })
    .jpeg({ quality: 92 })
    .toBuffer();
}
