// The entry point of an offload process.
import { openSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { failureOf } from './platform/offload/failure';
import type { Offloaded } from './platform/offload/offloaded';
import type { Answer, Order } from './platform/offload/pool';
import { PACKAGE_ROOT } from './platform/package-root';
import type { PluginModels } from './platform/plugins/plugins';
import type { Watch } from './platform/queue/job-watchdog';

const MODULES = import.meta.glob<Record<string, Offloaded>>(
  ['./*/*/*-offload.ts', '../plugins/*/server/**/*-offload.ts'],
  { eager: true },
);
const OFFLOADED = Object.values(MODULES).flatMap((exported) => Object.values(exported));

// The pool has no channel for the memory alarm, and treats every sudden exit alike.
const watch: Watch = {
  maxBytes: Number(process.env.OFFLOAD_MAX_BYTES),
  parent: process.ppid,
  alarm: openSync(devNull, 'w'),
};
new Worker(join(PACKAGE_ROOT, 'dist/node/job-watchdog.js'), { workerData: watch }).unref();
process.once('disconnect', () => process.exit());
// A stop signal may reach the whole process group while the server is still answering requests.
process.on('SIGINT', () => {}).on('SIGTERM', () => {});

let loaded: PluginModels | undefined;

/** Throws if a plugin does not load here, since its data would pass unchecked. */
async function pluginsOf(listed: string[]): Promise<PluginModels> {
  const plugins = loaded ?? (await (await import('./platform/plugins/plugins')).loadPluginModels(listed));
  const broken = plugins.outside.find(({ fault }) => fault);
  if (broken) throw new Error(`The plugin "${broken.id}" did not load: ${broken.fault?.message}`);
  loaded = plugins;
  return plugins;
}

async function answer({ name, input, plugins }: Order): Promise<Answer> {
  try {
    const run = await OFFLOADED.find((each) => each.name === name)!.load();
    return { output: await run(input as never, { plugins: () => pluginsOf(plugins) }) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

export default async function answerBytes(order: Uint8Array): Promise<Uint8Array> {
  return serialize(await answer(deserialize(order) as Order));
}
