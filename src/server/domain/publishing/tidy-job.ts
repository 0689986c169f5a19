import type { JobKind } from '../../platform/queue/job-kind';
import type { ModelRef } from '../../platform/storage-keys';

export type TidyPayload = ModelRef & { parts: string[]; drafts?: string[] };

/** Removes parts and draft files. It is a job because a model's jobs run one at a time, so no build can be using them. */
export const tidyJob: JobKind<TidyPayload> = {
  name: 'tidy',
  loadWork: () => import('./tidy-work'),
  finish: async () => {},
};
