// npm runs this before it packs Plinth or installs it from git, which need a build, and at other times, which do not.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const {
  npm_command: command,
  npm_config_local_prefix: project = '.',
  npm_config_omit: omit = '',
  NODE_ENV,
} = process.env;
const hasTools = existsSync('node_modules/vite');
const withoutTools = command === 'install' && !hasTools && (omit.includes('dev') || NODE_ENV === 'production');

// A plugin links to the built Plinth that made it. A build would empty `dist` under a server that runs from there.
const manifest = join(project, 'package.json');
const forPlugin = existsSync(manifest) && /"plinth"\s*:\s*\{[^{}]*"api"/.test(readFileSync(manifest, 'utf8'));
const linked = forPlugin && existsSync('dist/node/plinth.js');

// An installed Plinth has no sources.
if (existsSync('src') && !linked && command !== 'ci' && !withoutTools) {
  // Standard output belongs to `npm pack`, whose callers read a file name from it.
  execFileSync(process.execPath, ['scripts/set-up.js', 'build', ...(hasTools ? ['installed'] : [])], {
    stdio: [0, 2, 2],
  });
}
