import { FALLBACK } from '../../../contracts/release';
import { ENCODINGS } from '../../platform/http/encodings';
import type { Work } from '../../platform/queue/job-kind';
import { keys } from '../../platform/storage-keys';
import { JOINED } from '../parts/stored-part';
import type { TidyPayload } from './tidy-job';

const ENDINGS = ['', JOINED, FALLBACK, ...ENCODINGS.map(({ suffix }) => suffix)];

export const work: Work<TidyPayload> = async ({ parts, drafts = [], ...model }, { files }) => {
  for (const part of parts) for (const ending of ENDINGS) await files.remove(keys.part(model, part + ending));
  for (const draft of drafts) await files.remove(keys.draft(model, draft));
  return { warnings: [] };
};
