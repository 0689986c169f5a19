import { MessageError } from '../contracts/message';
import { ENTRY, type ModuleDefinitions } from '../contracts/outside-plugin';
import { hostMessages } from './messages';

interface Origin {
  /** The entry, and the chunks that came with it. */
  definitions: ModuleDefinitions;
  /** Fetches a chunk that is not in `definitions`. */
  fetch?(name: string): Promise<ModuleDefinitions>;
  /** Gets the host's own instance of a package. */
  share(name: string): unknown;
}

/**
 * Runs an outside plugin's built entry, and returns its exports. Plugins are not plain ES modules, since those would
 * cost a request each, and could reach the host's React only through an import map, which is an inline script.
 */
export async function runPluginModules({ definitions: first, fetch, share }: Origin): Promise<Record<string, unknown>> {
  const definitions = { ...first };
  const modules = new Map<string, { exports: unknown }>();

  async function gather(name: string, seen: Set<string>): Promise<void> {
    if (modules.has(name) || seen.has(name)) return;
    seen.add(name);
    if (!name.startsWith('./')) return void modules.set(name, { exports: await share(name) });
    if (!definitions[name]) Object.assign(definitions, await fetch?.(name));
    if (!definitions[name]) throw new MessageError(hostMessages.missingChunk({ file: name }));
    await Promise.all(definitions[name].needs.map((needed) => gather(needed, seen)));
  }
  /** Makes `require(name)` possible. The build calls it before each dynamic import. */
  const prepare = (name: string): Promise<void> => gather(name, new Set());

  function load(name: string): unknown {
    if (modules.has(name)) return modules.get(name)!.exports;
    if (!definitions[name]) throw new MessageError(hostMessages.missingModule({ name }));
    const module = { exports: {} };
    // Register it before it runs, so that chunks can import each other.
    modules.set(name, module);
    try {
      definitions[name].run(module, module.exports, require);
    } catch (error) {
      modules.delete(name);
      throw error;
    }
    return module.exports;
  }
  const require = Object.assign(load, { prepare });

  await prepare(ENTRY);
  return require(ENTRY) as Record<string, unknown>;
}
