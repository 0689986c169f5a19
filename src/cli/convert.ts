import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { factsOf } from '../pipeline/audit/facts';
import { exportAll } from '../pipeline/export/export-all';
import { importModel } from '../pipeline/import/import-model';
import { renderPoster } from '../pipeline/poster/poster';
import { localFiles } from './local-files';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { out: { type: 'string' } } });
  const [path] = positionals;
  if (!path || !values.out) throw new Error('Name a model and a folder: plinth convert chair.glb --out DIR');
  const { document, warnings } = await importModel(localFiles(dirname(path)), path);
  const { web, android, ios, iosError, losses } = await exportAll(document, () => {});
  if (!ios) throw new Error(iosError);
  const report = JSON.stringify({ sizeMetres: factsOf(document).size, warnings, losses }, null, 2);
  const files = {
    'scene.glb': web.glb,
    'scene.ar.glb': android,
    'scene.usdz': ios,
    'poster.jpeg': await renderPoster(document),
    'report.json': report,
  };
  await mkdir(values.out, { recursive: true });
  for (const [name, content] of Object.entries(files)) await writeFile(join(values.out, name), content);
}
