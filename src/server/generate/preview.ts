import type { Recipe } from '../../contracts/generation';
import type { Photo } from '../../pipeline/generate/photo';
import type { Backend } from '../backend';
import { offload } from '../offload/offload';
import type { Preview } from './draw-preview';
import { drawPreview } from './photo-offload';
import { refuse } from './refusal';

const MAX_WAITING = 8;

type Previewer = (readPhoto: () => Promise<Photo>, recipe: Recipe, show: number) => Promise<Preview>;

/** Draws one preview at a time: they follow typing, and a large photo takes much memory to read. */
export function previewer(backend: Backend): Previewer {
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (readPhoto, recipe, show) => {
    if (waiting >= MAX_WAITING) throw refuse(429, 'previews');
    waiting++;
    const preview = last
      .then(async () => offload(backend, drawPreview, { photo: await readPhoto(), recipe, show }))
      .finally(() => waiting--);
    last = preview.catch(() => undefined);
    return preview;
  };
}
