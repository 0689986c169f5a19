import type { Work } from '../../../server/platform/queue/job-kind';
import { keys } from '../../../server/platform/storage-keys';
import { keepSource, makeSizes } from './make-sources';
import type { SourcesPayload } from './sources-job';

export const work: Work<SourcesPayload> = async (payload, { files }) => {
  for (const [at, made] of (await makeSizes(payload, files)).entries()) {
    const { description } = await keepSource(payload, files, made, at);
    await files.write(keys.draft(payload, payload.names[at]!), description);
  }
  return { warnings: [] };
};
