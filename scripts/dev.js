// `npm run dev`: the workbench with hot reload, in front of a server that is rebuilt and restarted on change.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { parseArgs } from 'node:util';
import { createBuilder, createServer } from 'vite';

const { values } = parseArgs({
  options: { port: { type: 'string', default: '4800' }, data: { type: 'string', default: 'data' } },
});
const port = Number(values.port);
const serverPort = Number(values.port) + 1;
const address = `http://127.0.0.1:${port}`;
const SETTLE_MS = 150;
/** Vite reloads these by itself, and neither the server nor the viewer has them. */
const WORKBENCH_ONLY = /^(workbench|services)[\\/]|\.(tsx|css|json)$/;

const startServer = () =>
  spawn(process.execPath, ['dist/node/plinth.js', 'serve', '--port', String(serverPort), '--data', values.data], {
    stdio: 'inherit',
    env: { PLINTH_PUBLIC_URL: address, ...process.env },
  });
let server = startServer();

const vite = await createServer({
  server: {
    host: '127.0.0.1',
    port,
    strictPort: true,
    proxy: {
      '^/(api|assets/plugins|cdn|sdk|files|identity|viewer|manual|healthz)([/?]|$)': `http://127.0.0.1:${serverPort}`,
    },
  },
});
await vite.listen();
console.log(`Open ${address}, which reloads on change.`);

async function rebuild() {
  const builder = await createBuilder();
  for (const [name, environment] of Object.entries(builder.environments))
    if (name !== 'client' && name !== 'ssr') await builder.build(environment);
  if (server.kill()) await once(server, 'exit');
  server = startServer();
}

let rebuilding = Promise.resolve();
/** @type {NodeJS.Timeout | undefined} */
let timer;
function scheduleRebuild() {
  clearTimeout(timer);
  timer = setTimeout(() => (rebuilding = rebuilding.then(rebuild).catch(console.error)), SETTLE_MS);
}

watch('src', { recursive: true }, (_, path) => WORKBENCH_ONLY.test(path ?? '') || scheduleRebuild());
watch('plugins.json', scheduleRebuild);
process.on('exit', () => server.kill());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
