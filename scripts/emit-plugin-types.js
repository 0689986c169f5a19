// Writes the declarations of `plinth/plugin` to dist/types. `npm run check` checks the code, so this does not.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';

const outDir = process.argv[2] ?? 'dist/types';

rmSync(outDir, { recursive: true, force: true });
const tsc = ['node_modules/typescript/bin/tsc', '--project', 'scripts/plugin-types.tsconfig.json', '--outDir', outDir];
process.exitCode = spawnSync(process.execPath, tsc, { stdio: 'inherit' }).status ?? 1;
