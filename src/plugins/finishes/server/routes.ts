import { randomUUID } from 'node:crypto';
import { SLOTS, type Slot } from '../../../contracts/material';
import { Refusal } from '../../../pipeline/refusal';
import type { Api } from '../../../server/domain/access/api';
import { returnQuota, takeQuota } from '../../../server/domain/companies/quota';
import { refOf, requireModel } from '../../../server/domain/models/records';
import { withClaimedAssets } from '../../../server/domain/uploads/staging';
import type { Backend } from '../../../server/platform/backend';
import { toJson } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { outageOf } from '../../../server/platform/errors/outage';
import { offload } from '../../../server/platform/offload/offload';
import { keys } from '../../../server/platform/storage-keys';
import { createFinish, deleteFinish, lendFinishes, listFinishes, type ListedFinish } from '../contract/endpoints';
import type { Finish } from '../contract/finish';
import type { NamedFile } from './maps';
import { drawSwatch, prepareMap } from './maps-offload';
import { finishMessages } from './messages';
import { finishesOf, finishFolder } from './records';

const MAX_FINISHES = 1000;

export function finishRoutes(api: Api, backend: Backend): void {
  const { database, files, grants } = backend;
  const keyOf = (companyId: string, id: string, file: string): string => `${finishFolder(companyId, id)}/${file}`;
  const listed = (companyId: string, finish: Finish, absolute: (path: string) => string): ListedFinish => ({
    ...finish,
    swatchUrl: absolute(grants.download(keyOf(companyId, finish.id, finish.swatchFile))),
  });

  /** Validates each map, and stores the maps and the swatch under their content hashes. */
  async function storeFiles(
    companyId: string,
    id: string,
    color: string,
    maps: { slot: Slot; path: string; key: string }[],
  ): Promise<Pick<Finish, 'textures' | 'swatchFile'>> {
    const store = async ({ name, bytes }: NamedFile): Promise<string> => {
      await files.write(keyOf(companyId, id, name), bytes);
      return name;
    };
    const textures: Finish['textures'] = {};
    let colourMap: Uint8Array | undefined;
    for (const { slot, path, key } of maps) {
      const map = await offload(backend, prepareMap, { path, content: await files.read(key) });
      textures[slot] = await store(map);
      if (slot === 'baseColor') colourMap = map.bytes;
    }
    return { textures, swatchFile: await store(await offload(backend, drawSwatch, { color, map: colourMap })) };
  }

  api(listFinishes, async ({ caller: { companyId }, absolute }) => ({
    items: (await finishesOf(database, companyId)).map((finish) => listed(companyId, finish, absolute)),
  }));

  api(createFinish, async ({ body: { id: uploadId, companyId, maps, ...settings }, absolute }) => {
    if ((await finishesOf(database, companyId)).length >= MAX_FINISHES)
      throw new HttpError(413, finishMessages.tooMany({ limit: MAX_FINISHES }));
    const id = randomUUID();
    const staging = { companyId, modelId: uploadId };
    const finish = await withClaimedAssets(backend, staging, async (added) => {
      const given = SLOTS.flatMap((slot) => {
        const file = added.find(({ path }) => path === maps[slot]);
        if (maps[slot] && !file)
          throw new HttpError(400, finishMessages.mapNotUploaded({ field: `maps.${slot}`, file: maps[slot] }));
        return file ? [{ ...file, slot, key: keys.upload(staging, file.id) }] : [];
      });
      const bytes = given.reduce((sum, file) => sum + file.bytes, 0);
      const made: Finish = { id, ...settings, ...(await storeFiles(companyId, id, settings.color, given)) };
      await database.transaction().execute(async (transaction) => {
        await takeQuota(transaction, companyId, { bytes, models: 0 });
        await transaction
          .insertInto('finishes')
          .values({ id, company_id: companyId, finish: toJson(made), bytes, created_at: Date.now() })
          .execute();
      });
      for (const file of added) await files.remove(keys.upload(staging, file.id));
      return made;
    }).catch(async (error: unknown) => {
      if (!outageOf(error)) await files.remove(finishFolder(companyId, id));
      throw error instanceof Refusal ? new HttpError(400, error.detail) : error;
    });
    return listed(companyId, finish, absolute);
  });

  api(deleteFinish, async ({ caller: { companyId }, params }) => {
    await database.transaction().execute(async (transaction) => {
      const row = await transaction
        .deleteFrom('finishes')
        .where('id', '=', params.uuid)
        .where('company_id', '=', companyId)
        .returning('bytes')
        .executeTakeFirst();
      if (!row) throw new HttpError(404, finishMessages.notFound());
      await returnQuota(transaction, companyId, { bytes: row.bytes, models: 0 });
    });
    await files.remove(finishFolder(companyId, params.uuid));
    return {};
  });

  api(lendFinishes, async ({ caller: { companyId }, params, body }) => {
    const model = refOf(await requireModel(database, companyId, params.uuid));
    const all = await finishesOf(database, companyId);
    const items = body.finishes.map((id) => all.find((finish) => finish.id === id));
    if (!items.every((finish) => finish !== undefined)) throw new HttpError(404, finishMessages.notFound());
    for (const { id, textures, swatchFile } of items)
      for (const file of [swatchFile, ...Object.values(textures)])
        await files.copy(keyOf(companyId, id, file), keys.draft(model, file));
    return { items };
  });
}
