// Writes a large model, or imports it. Each takes a process, since a child inherits its parent's peak memory.
import { readFile } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { factsOf } from '../src/pipeline/audit/facts';
import { listedFiles } from '../src/pipeline/import/file-set';
import { importModel } from '../src/pipeline/import/import-model';
import { writeLargeFbx, writeLargeObj, writeLargeStl } from '../tests/support/large-models';

const WRITERS = { '.fbx': writeLargeFbx, '.obj': writeLargeObj, '.stl': writeLargeStl };

async function measureImport(path) {
  const name = basename(path);
  const { document } = await importModel(listedFiles(new Map([[name, () => readFile(path)]])), name);
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const seconds = (userCPUTime + systemCPUTime) / 1e6;
  return { seconds, megabytes: (maxRSS * 1024) / 1e6, triangles: factsOf(document).triangles };
}

const [path, options] = process.argv.slice(2);
if (options) WRITERS[extname(path)](path, JSON.parse(options));
else console.log(JSON.stringify(await measureImport(path)));
