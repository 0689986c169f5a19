import { readFile } from 'node:fs/promises';
import { createRequire, isBuiltin } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MessageError, toMessage, type Message } from '../../../contracts/message';
import { BUILT, type ModuleDefinitions, type SHARED_IN_NODE } from '../../../contracts/outside-plugin';
import { hostMessages, runPluginModules } from '../../../core';
import type { AuditRule } from '../../../pipeline/audit/rule';
import type { Bake } from '../../../pipeline/bake';
import type { ModelFormat } from '../../../pipeline/import/model-format';
import { contentHash } from '../storage-keys';
import { bakeStepMessages, outsidePluginMessages as messages } from './messages';
import { readManifest } from './plugin-folder';

const SHARED: Record<string, () => Promise<unknown>> = {
  'plinth/plugin': () => import('../../../plugin-api'),
  zod: () => import('zod'),
  mobx: () => import('mobx'),
  three: () => import('three'),
  '@gltf-transform/core': () => import('@gltf-transform/core'),
  '@gltf-transform/extensions': () => import('@gltf-transform/extensions'),
  '@gltf-transform/functions': () => import('@gltf-transform/functions'),
  sharp: async () => (await import('sharp')).default,
} satisfies Record<(typeof SHARED_IN_NODE)[number], unknown>;

export interface NodeEntry {
  id: string;
  /** Changes with its code. */
  edition: string;
  /** What its `model.ts` exports. */
  model?: Record<string, unknown>;
  bakes: Bake[];
  rules: AuditRule[];
  formats: ModelFormat[];
}

/** By folder and edition: a plugin's code runs once in a process. */
const loaded = new Map<string, Promise<NodeEntry>>();

function listOf<T>(exported: unknown, method: keyof T & string, fault: () => Message): T[] {
  const list = [exported ?? []].flat() as T[];
  if (list.some((item) => typeof item?.[method] !== 'function')) throw new MessageError(fault());
  return list;
}

const asStepOf = (id: string, edition: string) => (bake: Bake) => ({
  ...bake,
  edition,
  async apply(...given: Parameters<Bake['apply']>) {
    try {
      await bake.apply(...given);
    } catch (error) {
      throw new MessageError(bakeStepMessages.failed({ plugin: id, cause: toMessage(error) }), { cause: error });
    }
  },
});

async function run(folder: string, url: string, edition: string): Promise<NodeEntry> {
  const { id } = (await readManifest(folder)).plinth;
  const { default: definitions } = (await import(/* @vite-ignore */ url)) as { default: ModuleDefinitions };
  const { model, bakes, rules, formats } = await runPluginModules({
    definitions,
    share(name) {
      if (isBuiltin(name)) return createRequire(url)(name) as unknown;
      if (!SHARED[name]) throw new MessageError(hostMessages.notShared({ name }));
      return SHARED[name]();
    },
  });
  return {
    id,
    edition,
    model: model as NodeEntry['model'],
    bakes: listOf<Bake>(bakes, 'apply', messages.notABake).map(asStepOf(id, edition)),
    rules: listOf<AuditRule>(rules, 'check', messages.notARule),
    formats: listOf<ModelFormat>(formats, 'read', messages.notAFormat),
  };
}

export async function loadNodeEntry(folder: string): Promise<NodeEntry> {
  const path = join(folder, BUILT.node);
  const edition = contentHash(await readFile(path).catch(() => Promise.reject(new MessageError(messages.notBuilt()))));
  const url = `${pathToFileURL(path).href}?${edition}`;
  return loaded.getOrInsertComputed(url, () => run(folder, url, edition));
}
