import type { TaskKind } from '../../platform/queue/task-kind';
import type { ModelRef } from '../../platform/storage-keys';
import { formerOwnersOf } from '../companies/former-owners';
import { purgeCdn } from './purge';

export const purgeTask: TaskKind<ModelRef> = {
  name: 'purge-cdn',
  attempts: 8,
  seconds: 30,
  async run(model, { database, settings, address, signal }) {
    for (const companyId of [model.companyId, ...(await formerOwnersOf(database, model.modelId))])
      await purgeCdn(settings, address.public, { ...model, companyId }, signal);
  },
};
