import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeEnvironment } from '../../pipeline/light/environment-file';
import type { Environment } from '../../pipeline/poster/light';
import type { PosterOptions } from '../../pipeline/poster/options';
import type { FileStore } from '../adapters/files/file-store';
import { readDraft } from '../models/read-stored';
import { PACKAGE_ROOT } from '../package-root';
import type { ModelRef } from '../storage-keys';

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
