import { warningsOf } from '../../../contracts/conversion';
import type { Work } from '../../platform/queue/job-kind';
import { keys } from '../../platform/storage-keys';
import { convertUpload } from './import-work';
import type { SourcePayload } from './source-job';
import type { FurtherSource } from './sources';

export const work: Work<SourcePayload> = async (payload, context) => {
  const source: FurtherSource = { ...(await convertUpload(payload, context)).source, upload: payload.upload };
  await context.files.write(keys.draft(payload, payload.source), new TextEncoder().encode(JSON.stringify(source)));
  return { warnings: warningsOf(source.conversion) };
};
