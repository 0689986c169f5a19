// `plinth plugin dev`: a Plinth with one plugin, which is built again and restarted on change.
import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, watch } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { ALL_SHIPPED } from '../../contracts/plugin-list';
import { OWNER_ONLY } from '../../server/platform/owner-only';
import { readManifest } from '../../server/platform/plugins/plugin-folder';
import { UsageError } from '../usage-error';
import { buildPlugin } from './build';
import { watchFolder } from './watch-folder';

/** An editor writes a file in several steps. */
const SETTLE_MS = 150;
const LIST = 'plugins.json';

/** The plugin's own list, or else one in the data folder that adds it to all that ship. */
async function listFor(folder: string, data: string): Promise<string> {
  if (existsSync(join(folder, LIST))) return join(folder, LIST);
  await mkdir(data, { recursive: true, mode: OWNER_ONLY.folder });
  await writeFile(join(data, LIST), JSON.stringify({ plugins: [ALL_SHIPPED, folder] }));
  return join(data, LIST);
}

/** Runs until a signal stops it. */
export async function develop(folder: string, options: { port?: string; data?: string }): Promise<void> {
  if (Number(options.port) === 0) throw new UsageError('--port must name one port, since open pages return to it');
  await readManifest(folder);
  const data = resolve(options.data ?? join(folder, 'data'));
  const port = options.port ? ['--port', options.port] : [];
  let server: ChildProcess | undefined;
  let stopping = false;

  async function stopServer(): Promise<void> {
    const running = server;
    server = undefined;
    if (running?.kill()) await once(running, 'exit');
  }

  async function rebuild(): Promise<void> {
    try {
      await buildPlugin(folder);
    } catch (error) {
      return console.error(`${(error as Error).message}\n\nThe build failed. Save a change to try again.`);
    }
    const list = await listFor(folder, data);
    await stopServer();
    if (stopping) return;
    console.log('Built. Starting Plinth…');
    server = spawn(process.execPath, [process.argv[1]!, 'serve', '--plugins', list, '--data', data, ...port], {
      stdio: 'inherit',
      env: { ...process.env, PLINTH_PLUGIN_BUILD: randomUUID() },
    });
  }

  let building = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  function schedule(): void {
    clearTimeout(timer);
    timer = setTimeout(() => (building = building.then(rebuild)), SETTLE_MS);
  }

  watchFolder(join(folder, 'src'), schedule);
  watch(folder, (_, name) => ['package.json', LIST].includes(name ?? '') && schedule());
  schedule();

  // Listeners stay, since npm forwards a signal that the terminal has sent already.
  await new Promise((done) => process.on('SIGINT', done).on('SIGTERM', done));
  stopping = true;
  await stopServer();
  process.exit();
}
