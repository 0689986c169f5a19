import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeEnvironment } from '../../../pipeline/light/environment-file';
import type { Environment } from '../../../pipeline/poster/light';
import type { PosterOptions } from '../../../pipeline/poster/options';
import type { FileStore } from '../../platform/files/file-store';
import { PACKAGE_ROOT } from '../../platform/package-root';
import type { ModelRef } from '../../platform/storage-keys';
import { readDraft } from '../models/read-stored';

/** The environment that a poster's options name, from the very file that the viewer lights with. */
export async function loadEnvironment(
  files: FileStore,
  model: ModelRef,
  { light }: PosterOptions,
): Promise<Environment | undefined> {
  const name = light?.environment;
  if (!name) return undefined;
  return decodeEnvironment(
    await (name.endsWith('.env')
      ? readDraft(files, model, name)
      : readFile(join(PACKAGE_ROOT, 'dist/sdk/environments', `${name}.env`))),
  );
}
