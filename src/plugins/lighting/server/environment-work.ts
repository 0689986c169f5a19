import { encodeEnvironment } from '../../../pipeline/light/environment-file';
import { mirrorBall } from '../../../pipeline/light/mirror-ball';
import { readPanorama } from '../../../pipeline/light/read-panorama';
import { Refusal } from '../../../pipeline/refusal';
import { readUpload } from '../../../server/domain/models/read-stored';
import type { Work } from '../../../server/platform/queue/job-kind';
import { keys } from '../../../server/platform/storage-keys';
import type { EnvironmentPayload } from './environment-job';

export const work: Work<EnvironmentPayload> = async ({ upload, file, ...model }, { files }) => {
  try {
    const panorama = readPanorama(upload.path, await readUpload(files, model, upload));
    await files.write(keys.draft(model, file), encodeEnvironment(panorama));
    await files.write(keys.draft(model, `${file}.webp`), await mirrorBall(panorama));
    return { warnings: [] };
  } catch (error) {
    // A refusal gives the file's bytes back to the quota.
    if (error instanceof Refusal) await files.remove(keys.upload(model, upload.id));
    throw error;
  }
};
