// Checks the import rules, and that every source file was really read: a scan of nothing would pass any rule.
import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';

const { stdout, stderr } = spawnSync('npx depcruise src --output-type json', {
  shell: true,
  encoding: 'utf8',
  maxBuffer: 2 ** 28,
});
if (!stdout) throw new Error(stderr);
/** @type {import('dependency-cruiser').ICruiseResult} */
const { modules, summary } = JSON.parse(stdout);

const scanned = new Set(modules.map(({ source }) => source));
const sources = globSync('src/**/*.{ts,tsx}').map((path) => path.replaceAll('\\', '/'));
const faults = [
  ...sources.filter((path) => !scanned.has(path)).map((path) => `not scanned: ${path}`),
  ...summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} may not import ${to}`),
];
console.log(faults.length ? faults.join('\n') : `The import rules hold in ${sources.length} files.`);
process.exitCode = faults.length ? 1 : 0;
