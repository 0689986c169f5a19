import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Plugin } from 'vite';

/** Brotli's quality for each build. Shoppers wait for the SDK; the workbench is too large for the slowest setting. */
const QUALITIES: Record<string, number> = { sdk: 11, engine: 11, chunks: 11, fullEngine: 10, client: 5 };
const COMPRESSIBLE = /\.(js|css)$/;

/** Writes a Brotli and a gzip copy beside each script and style sheet, for the server to send as they are. */
export function precompress(): Plugin {
  return {
    name: 'plinth:precompress',
    applyToEnvironment: ({ name }) => name in QUALITIES,
    async writeBundle({ dir = '' }, bundle) {
      const params = { [constants.BROTLI_PARAM_QUALITY]: QUALITIES[this.environment.name]! };
      const files = Object.values(bundle).filter(({ fileName }) => COMPRESSIBLE.test(fileName));
      await Promise.all(
        files.map(async (file) => {
          const path = join(dir, file.fileName);
          const content = file.type === 'chunk' ? file.code : file.source;
          await writeFile(`${path}.br`, await promisify(brotliCompress)(content, { params }));
          await writeFile(`${path}.gz`, await promisify(gzip)(content));
        }),
      );
    },
  };
}
