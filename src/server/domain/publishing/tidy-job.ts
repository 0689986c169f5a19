import type { JobKind } from '../../platform/queue/job-kind';
import type { ModelRef } from '../../platform/storage-keys';

export type TidyPayload = ModelRef & { parts: string[]; drafts?: string[] };

/** Removes parts and draft files. It is a job because a model's jobs run one at a time, so no build can be using them. */
export const tidyJob: JobKind<TidyPayload> = {
  name: 'tidy',
  priority: 'background',
  // A later build may have reused these files. The daily collection finds those that are still spare.
  voidOncePassed: true,
  loadWork: () => import('./tidy-work'),
  finish: async () => {},
};
