import { factsOf } from '../../pipeline/audit/facts';
import { listedFiles } from '../../pipeline/import/file-set';
import { importModel } from '../../pipeline/import/import-model';
import { writeGlb } from '../../pipeline/io';
import { renderPoster, thumbnailOf } from '../../pipeline/poster/poster';
import type { Work } from '../jobs/job-kind';
import { contentHash, keys } from '../storage-keys';
import type { ImportPayload, ImportResult } from './import-job';

export const work: Work<ImportPayload, ImportResult> = async ({ upload, ...model }, { files, progress }) => {
  const keep = async (content: Uint8Array, extension: string): Promise<string> => {
    const file = `${contentHash(content)}.${extension}`;
    await files.write(keys.draft(model, file), content);
    return file;
  };

  progress('reading', 0.1);
  const uploaded = listedFiles(
    new Map(upload.files.map(({ id, path }) => [path, () => files.read(keys.upload(model, id))])),
  );
  const { document, warnings } = await importModel(uploaded, upload.entry);
  progress('poster', 0.6);
  const thumbnail = await keep(await thumbnailOf(await renderPoster(document)), 'jpeg');
  return {
    source: { file: await keep(await writeGlb(document), 'glb'), thumbnail, facts: factsOf(document) },
    warnings,
  };
};
