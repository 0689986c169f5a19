// A request costs a browser more than a small module does, so the workbench's hundreds of modules come in a few files.
import type { Rolldown } from 'vite';

/** A plugin's code, but for its panels, each of which is fetched when it is first shown. */
const IN_PLUGIN = /[\\/]src[\\/]plugins[\\/].*(?<!Panel)\.tsx?$/;
const THREE = /[\\/]node_modules[\\/]three[\\/]/;
/** What only some pages need, and is large enough for a request of its own. */
const LARGE = /[\\/]node_modules[\\/](d3[\w-]*|golden-layout|csv-\w+|[\w-]+-excel-file|@zip\.js)[\\/]/;

/** Whether a module imports a library, directly or through others. */
function needs(id: string, library: RegExp, modules: Rolldown.ChunkingContext): boolean {
  const reached = new Set([id]);
  for (const each of reached) {
    if (library.test(each)) return true;
    for (const imported of modules.getModuleInfo(each)?.importedIds ?? []) reached.add(imported);
  }
  return false;
}

/** The file for a module that is imported lazily. What it imports goes with it. */
function chunkOf(id: string, modules: Rolldown.ChunkingContext): string | undefined {
  if (!modules.getModuleInfo(id)?.dynamicImporters.length) return undefined;
  if (needs(id, THREE, modules)) return 'stage';
  return needs(id, LARGE, modules) ? undefined : 'plugins';
}

const group = (name: string): Rolldown.CodeSplittingGroup => ({
  debugName: name,
  test: IN_PLUGIN,
  name: (id, modules) => (chunkOf(id, modules) === name ? name : null),
});

export const workbenchChunks: Rolldown.OutputOptions = {
  // A module still runs only when it is imported, so a plugin that is off or broken does not affect the others.
  strictExecutionOrder: true,
  codeSplitting: {
    groups: [
      { name: 'shell', tags: ['$initial'], priority: 1 },
      { name: 'common', test: /@fluentui|[\\/]src[\\/](contracts|plugins[\\/]\w+[\\/]contract)\b/, minShareCount: 2 },
      // What both need goes to the first.
      group('plugins'),
      group('stage'),
    ],
  },
};
