import { MessageError } from '../../contracts/message';
import type { ModuleDefinitions, OutsidePlugin } from '../../contracts/outside-plugin';
import { runPluginModules, type PluginSource } from '../../core';
import { checkPlugin } from './check-plugin';
import { share } from './shared';

const defaultOf = async <T>(url: string): Promise<T> =>
  ((await import(/* @vite-ignore */ url)) as { default: T }).default;

/** Nearly every plugin needs these, so they load in parallel with the plugins. */
const USUAL = ['plinth/plugin', 'zod'];

export async function outsideSources(url: string): Promise<PluginSource[]> {
  const [plugins] = await Promise.all([defaultOf<OutsidePlugin[]>(url), ...USUAL.map(share)]);
  return plugins.map(({ id, version, displayName, description, onServer, fault, base, definitions }) => ({
    id,
    outside: { version, displayName, description, onServer },
    async load() {
      if (!definitions) throw new MessageError(fault!);
      const fetch = (name: string): Promise<ModuleDefinitions> => defaultOf(base + name.slice(2));
      return checkPlugin((await runPluginModules({ definitions, fetch, share })).default);
    },
  }));
}
