import type { Actor } from '../../../contracts/actor';
import type { Facts } from '../../../contracts/facts';
import type { FurtherSource } from '../../../server/domain/models/sources';
import { addSourceName } from '../../../server/domain/models/upload-files';
import type { JobKind } from '../../../server/platform/queue/job-kind';
import type { ModelRef } from '../../../server/platform/storage-keys';
import type { Step } from '../contract/step';

export type PreparePayload = ModelRef & {
  from: Omit<FurtherSource, 'facts'>;
  /** Those of `from`, which no step changes. Measuring again could round otherwise, and pass for a new size. */
  extent: Pick<Facts, 'bounds' | 'size'>;
  steps: Step[];
  /** The name of the source that it makes. */
  source: string;
  actor: Actor;
};

/** Makes a source from another. The document is not touched: an edit names the source afterwards. */
export const prepareJob: JobKind<PreparePayload> = {
  name: 'prepare.source',
  priority: 'high',
  loadWork: () => import('./prepare-work'),
  finish: (transaction, { companyId, modelId, source, from }) =>
    addSourceName(transaction, { companyId, modelId }, source, from.upload.files),
};
