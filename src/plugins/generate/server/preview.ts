import type { Recipe } from '../contract/generation';
import type { ProductPhoto } from '../pipeline/generate';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { offload } from '../../../server/platform/offload/offload';
import type { Preview } from './draw-preview';
import { generationMessages } from './messages';
import { drawPreview } from './photo-offload';

const MAX_WAITING = 8;

type Previewer = (resolve: () => Promise<{ photo: ProductPhoto; recipe: Recipe }>, show: number) => Promise<Preview>;

/** Draws one preview at a time: they follow typing, and a large photo takes much memory to read. */
export function previewer(backend: Backend): Previewer {
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (resolve, show) => {
    if (waiting >= MAX_WAITING) throw new HttpError(429, generationMessages.tooManyPreviews());
    waiting++;
    const preview = last
      .then(async () => offload(backend, drawPreview, { ...(await resolve()), show }))
      .finally(() => waiting--);
    last = preview.catch(() => undefined);
    return preview;
  };
}
