import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { runnerImport, type Plugin } from 'vite';
import type * as Generator from './generated-assets.ts';

const GENERATOR = join(import.meta.dirname, 'generated-assets.ts');

/** Filtering the environments takes seconds, so the result is kept until the code that makes it changes. */
async function generatedAssets(): Promise<Record<string, Uint8Array>> {
  const { module, dependencies } = await runnerImport<typeof Generator>(GENERATOR);
  const hash = createHash('sha256');
  for (const file of [GENERATOR, ...dependencies.toSorted()]) hash.update(await readFile(file));
  const cache = join(import.meta.dirname, '../node_modules/.cache/plinth', hash.digest('hex'));
  try {
    return deserialize(await readFile(cache)) as Record<string, Uint8Array>;
  } catch {
    const assets = await module.generateAssets();
    await mkdir(dirname(cache), { recursive: true });
    await writeFile(cache, serialize(assets));
    return assets;
  }
}

export function emitGeneratedAssets(): Plugin {
  return {
    name: 'plinth:generated-assets',
    applyToEnvironment: ({ name }) => name === 'sdk',
    async generateBundle() {
      for (const [fileName, source] of Object.entries(await generatedAssets()))
        this.emitFile({ type: 'asset', fileName, source });
    },
  };
}
