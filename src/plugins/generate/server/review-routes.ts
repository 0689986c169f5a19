import type { Api } from '../../../server/domain/access/api';
import { documentOf, requireModel } from '../../../server/domain/models/records';
import { readRelease } from '../../../server/domain/publishing/live';
import type { Backend } from '../../../server/platform/backend';
import { offload } from '../../../server/platform/offload/offload';
import { contentHash, type ModelRef } from '../../../server/platform/storage-keys';
import type { Recipe } from '../contract/generation';
import { matchProducts, recordImport, reviewGeneration } from '../contract/review';
import type { ProductPhoto } from '../pipeline/generate';
import { seenSizes, unseenOf, type Unseen } from '../contract/doubts';
import { storeImport } from './imports';
import { matchAll } from './match-products';
import { oneAtATime } from './one-at-a-time';
import { resolveOrder } from './order-photos';
import { drawReview } from './review-offload';
import { madeFromIn } from './stored-recipe';

/** How much of each size nobody has let through yet, as an order would find. */
async function unseenSizes(
  { database }: Backend,
  { companyId, modelId }: ModelRef,
  { recipe, photo }: { recipe: Recipe; photo: ProductPhoto },
): Promise<Unseen[]> {
  const row = await requireModel(database, companyId, modelId);
  const live = await readRelease(database, row.id, row.release_id);
  const seen = seenSizes(documentOf(row), live);
  const sizes = madeFromIn({
    recipe,
    photo: { id: contentHash(photo.bytes), path: photo.name, bytes: photo.bytes.length },
    own: [...(photo.own ?? [])].map(([id, { name, bytes }]) => ({ id, path: name, bytes: bytes.length })),
  });
  return sizes.map((size) => unseenOf(size, seen));
}

export function reviewRoutes(api: Api, backend: Backend): void {
  // Apart from the previews, so that a long list does not hold up someone who is typing.
  const inTurn = oneAtATime();

  api(reviewGeneration, ({ caller: { companyId }, body: { upload, modelId, recipe, draw } }) =>
    inTurn(async () => {
      const order = await resolveOrder(backend, { companyId, upload, modelId, recipe });
      const unseen = modelId ? await unseenSizes(backend, { companyId, modelId }, order) : [];
      return offload(backend, drawReview, { ...order, draw, unseen });
    }),
  );

  api(matchProducts, async ({ caller, body }) => ({ items: await matchAll(backend, caller.companyId, body.products) }));

  api(recordImport, async ({ caller, body }) => {
    await storeImport(backend.database, caller.companyId, body.reference, body.facts);
    return {};
  });
}
