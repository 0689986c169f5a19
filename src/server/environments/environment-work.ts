import { encodeEnvironment } from '../../pipeline/light/environment-file';
import { mirrorBall } from '../../pipeline/light/mirror-ball';
import { readPanorama } from '../../pipeline/light/read-panorama';
import { Refusal } from '../../pipeline/refusal';
import type { Work } from '../jobs/job-kind';
import { readUpload } from '../models/read-stored';
import { keys } from '../storage-keys';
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
