import type { KeyScope } from '../../contracts/api/api-keys';
import { cancelBatch, continueBatch, importCatalogue, startBatch } from '../../contracts/api/batches';
import type { Endpoint } from '../../contracts/api/endpoint';
import { addEnvironment } from '../../contracts/api/environments';
import { createFinish, lendFinishes } from '../../contracts/api/finishes';
import { deleteModel, purgeModel, retryModel } from '../../contracts/api/library';
import { borrowFiles, createMacro, updateMacro } from '../../contracts/api/macros';
import * as models from '../../contracts/api/models';
import { publishModel, rollBackModel, unpublishModel } from '../../contracts/api/publishing';
import { recordFolder, recordPush } from '../../contracts/api/push';
import { cancelUpload, checkStorage, presign } from '../../contracts/api/uploads';
import type { Member } from '../account/members';
import { HttpError } from '../http/errors';
import { apiKeyMessages } from './messages';

declare module '../account/members' {
  interface Member {
    /** Set where the caller is an API key of this member. */
    keyScopes?: readonly KeyScope[];
  }
}

const WRITES: Record<Exclude<KeyScope, 'read'>, Endpoint[]> = {
  write: [
    [checkStorage, presign, cancelUpload, recordPush, recordFolder, addEnvironment, borrowFiles],
    [models.postModel, models.saveScene, models.postModelSetting, models.deleteVariant],
    [models.convertModel, models.addSource, models.addAsset, retryModel],
    [createMacro, updateMacro, createFinish, lendFinishes, importCatalogue, cancelBatch],
  ].flat(),
  publish: [publishModel, unpublishModel, rollBackModel],
  delete: [deleteModel, purgeModel],
};

/** Their handlers check the scopes that the batch's steps need. */
const BY_STEPS: Endpoint[] = [startBatch, continueBatch];

/** Undefined for an endpoint that no key may call. One that is not listed needs every scope, since it may do anything. */
export function scopesFor(endpoint: Endpoint, access: Endpoint['access']): KeyScope[] | undefined {
  if (access === 'modelR' || BY_STEPS.includes(endpoint)) return ['read'];
  if (access !== 'modelW') return undefined;
  const all = Object.keys(WRITES) as (keyof typeof WRITES)[];
  const listed = all.filter((scope) => WRITES[scope].includes(endpoint));
  return listed.length ? listed : all;
}

export function requireKeyScopes({ keyScopes }: Pick<Member, 'keyScopes'>, needed: KeyScope[] | undefined): void {
  if (!keyScopes) return;
  if (!needed) throw new HttpError(403, apiKeyMessages.modelsOnly());
  const scope = needed.find((each) => !keyScopes.includes(each));
  if (scope) throw new HttpError(403, apiKeyMessages.missingScope({ scope }));
}
