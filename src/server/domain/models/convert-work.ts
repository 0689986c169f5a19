import { warningsOf } from '../../../contracts/conversion';
import type { Work } from '../../platform/queue/job-kind';
import type { ConvertPayload, ConvertResult } from './convert-job';
import { keepDraft } from './drafts';
import { convertUpload } from './import-work';
import { readSource, type FurtherSource } from './sources';

export const work: Work<ConvertPayload, ConvertResult> = async (payload, context) => {
  const { files, plugins } = context;
  const { source, colours } = await convertUpload(payload, context);
  const described: FurtherSource = { ...source, upload: payload.upload };
  return {
    name: await keepDraft(files, payload, new TextEncoder().encode(JSON.stringify(described)), 'json'),
    source,
    colours,
    before: payload.from ? await readSource(files, payload, payload.from) : undefined,
    plugins,
    warnings: warningsOf(source.conversion),
  };
};
