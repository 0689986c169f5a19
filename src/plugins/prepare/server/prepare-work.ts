import { readInPlace } from '../../../pipeline/glb-pieces';
import { readDraft } from '../../../server/domain/models/read-stored';
import type { FurtherSource } from '../../../server/domain/models/sources';
import { storeModel } from '../../../server/domain/models/store-source';
import type { Work } from '../../../server/platform/queue/job-kind';
import { keys } from '../../../server/platform/storage-keys';
import { applyStep } from '../pipeline/steps';
import type { PreparePayload } from './prepare-job';

export const work: Work<PreparePayload> = async (
  { from, extent, steps, source: name, ...model },
  { files, progress },
) => {
  progress('reading', 0.1);
  const document = await readInPlace(await readDraft(files, model, from.file));
  const revisions = [...(from.revisions ?? [])];
  for (const step of steps) revisions.push({ plugin: 'prepare', change: await applyStep(document, step) });
  const { thumbnail, conversion, options, upload } = from;
  const stored = await storeModel(files, model, document);
  const facts = { ...stored.facts, ...extent };
  const source: FurtherSource = { ...stored, facts, thumbnail, conversion, options, upload, revisions };
  await files.write(keys.draft(model, name), new TextEncoder().encode(JSON.stringify(source)));
  return { warnings: [] };
};
