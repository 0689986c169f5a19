import type { JobKind } from '../../platform/queue/job-kind';
import type { Draft } from '../publishing/draft';

/** With a `picture`, the file is the variant's poster at that size. Otherwise it is its USDZ. */
export type DraftFilePayload = Draft & { variant: number; file: string; picture?: { width: number; height: number } };

/** Makes one private file of a draft. */
export const draftFileJob: JobKind<DraftFilePayload> = {
  name: 'draft-file',
  priority: 'preview',
  loadWork: () => import('./draft-file-work'),
  finish: async () => {},
};
