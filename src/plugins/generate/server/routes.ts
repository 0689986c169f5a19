import type { SkuHolder } from '../../../contracts/model';
import type { Api } from '../../../server/domain/access/api';
import { skuHolders } from '../../../server/domain/lookup/sku-holders';
import { takenNames } from '../../../server/domain/models/queries';
import { dropStaged } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { offload } from '../../../server/platform/offload/offload';
import { CREDITS } from '../../billing/server/api';
import {
  findKnownNames,
  getGenerationOffer,
  listGenerations,
  postGeneration,
  previewGeneration,
} from '../contract/endpoints';
import { generateModel } from './generate';
import { describeGeneration, findGeneration, generationsOf } from './generations';
import { generationMessages } from './messages';
import { offeredPrices } from './offer';
import { oneAtATime } from './one-at-a-time';
import { resolveOrder, stagedPhotos } from './order-photos';
import { drawPreview } from './photo-offload';

export function generationRoutes(api: Api, backend: Backend): void {
  const { database, features } = backend;
  const inTurn = oneAtATime();

  api(getGenerationOffer, async ({ caller }) => {
    return {
      prices: offeredPrices(backend),
      credits: (await features.find(CREDITS)?.balance(database, caller.companyId)) ?? 0,
    };
  });

  api(previewGeneration, async ({ caller: { companyId }, body: { show, ...request } }) => {
    if (request.recipe.kind === 'furniture') throw new HttpError(400, generationMessages.noFurniturePreview());
    return inTurn(async () =>
      offload(backend, drawPreview, { ...(await resolveOrder(backend, { ...request, companyId })), show }),
    );
  });

  api(postGeneration, async ({ caller: { companyId, sub, actor }, body: { upload, modelId = upload, ...product } }) => {
    const known = await findGeneration(database, companyId, upload);
    if (known) return known;
    const staged = { companyId, modelId: upload };
    const photos = await stagedPhotos(backend, { companyId, upload });
    const generation = await generateModel(backend, {
      ...product,
      companyId,
      modelId,
      reference: upload,
      by: sub,
      actor,
      photos,
    });
    // Dropped last, so that the same photo can be used again after a refusal such as too few credits.
    await dropStaged(backend, staged);
    return generation;
  });

  api(findKnownNames, async ({ caller: { companyId }, body: { names, skus } }) => {
    const holders: SkuHolder[] = [];
    for (const sku of skus) holders.push(...(await skuHolders(database, { companyId, modelId: '' }, sku)).slice(0, 1));
    return { names: await takenNames(database, companyId, names), holders };
  });

  api(listGenerations, async ({ caller, query }) => {
    const rows = await generationsOf(database, caller.companyId).where('reference', 'in', query.references).execute();
    return { items: rows.map(describeGeneration) };
  });
}
