// `plinth plugin build`: a plugin's sources as a browser entry with lazy chunks, a Node entry and a viewer half.
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { rolldown, type InputOptions, type OutputChunk, type OutputOptions, type Plugin } from 'rolldown';
import { apiMismatch, BUILT, ENTRY, SHARED_IN_BROWSER, SHARED_IN_NODE } from '../../contracts/outside-plugin';
import { SHOPPERS_BROWSERS } from '../../contracts/browsers';
import { readManifest } from '../../server/platform/plugins/plugin-folder';
import { browserFiles, nodeFile, viewerFile } from './built-files';
import { inViewer } from './viewer-imports';

const NODE_ENTRY = '\0node-entry';
/** The sources that run on the server, and what the Node entry exports of each. */
const NODE_SOURCES = {
  model: '* as model',
  bake: '{ default as bakes }',
  audit: '{ default as rules }',
  'model-format': '{ default as formats }',
};
/** Before this API, a `viewer.ts` was a file like any other. */
const VIEWER_SINCE = '1.1';
const INLINED = ['.svg', '.png', '.jpg', '.jpeg', '.webp', '.avif', '.gif', '.woff2'];

const sourceOf = (folder: string, name: string): string | undefined =>
  ['ts', 'tsx', 'js', 'jsx'].map((ending) => join(folder, 'src', `${name}.${ending}`)).find((path) => existsSync(path));

/** Leaves shared packages out, and refuses imports that exist only in the other runtime. */
function sharing(shared: readonly string[], inNode: boolean): Plugin {
  return {
    name: 'plinth',
    resolveId(name, importer) {
      if (shared.includes(name) || (inNode && isBuiltin(name))) return { id: name, external: true };
      if (
        name.startsWith('plinth/') ||
        (inNode ? name.startsWith('react/') || name === 'react' : name.startsWith('node:'))
      )
        this.error(
          `${importer} imports "${name}", which does not exist ${inNode ? 'on the server' : 'in the browser'}.`,
        );
      if (name.endsWith('.css')) this.error(`${importer} imports a style sheet. Use makeStyles, or a style attribute.`);
      return null;
    },
  };
}

function nodeEntry(folder: string): Plugin {
  const lines = Object.entries(NODE_SOURCES).flatMap(([name, what]) => {
    const source = sourceOf(folder, name);
    return source ? `export ${what} from ${JSON.stringify(source)};` : [];
  });
  return {
    name: 'node-entry',
    resolveId: (name) => (name === NODE_ENTRY ? name : null),
    load: (name) => (name === NODE_ENTRY ? [...lines, 'export {};'].join('\n') : null),
  };
}

async function bundle(cwd: string, options: InputOptions, more: OutputOptions = {}): Promise<OutputChunk[]> {
  await using build = await rolldown({
    ...options,
    cwd,
    tsconfig: false,
    transform: {
      target: 'es2023',
      jsx: 'react-jsx',
      define: { 'process.env.NODE_ENV': '"production"' },
      ...options.transform,
    },
    moduleTypes: Object.fromEntries(INLINED.map((ending) => [ending, 'dataurl'])),
    // By default, a package that is not installed would be left to fail when the plugin runs.
    onLog: (level, log, handle) =>
      ['MODULE_LEVEL_DIRECTIVE', 'PLUGIN_TIMINGS'].includes(log.code ?? '') ||
      handle(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
  });
  const { output } = await build.generate({
    format: 'cjs',
    exports: 'named',
    entryFileNames: ENTRY.slice(2),
    dynamicImportInCjs: false,
    comments: { legal: true, annotation: false, jsdoc: false },
    ...more,
  });
  return output.filter((file) => file.type === 'chunk');
}

/** One small file, since shoppers fetch it. */
const bundleViewer = (folder: string, input: string): Promise<OutputChunk[]> =>
  bundle(
    folder,
    {
      input,
      platform: 'browser',
      transform: { target: SHOPPERS_BROWSERS },
      plugins: [inViewer(), sharing(['three'], false)],
    },
    { codeSplitting: false, minify: true },
  );

/** Returns what it wrote, by path. A build that fails leaves the last one as it was. */
export async function buildPlugin(folder: string): Promise<Map<string, string>> {
  const { id, api } = (await readManifest(folder)).plinth;
  const mismatch = apiMismatch(api);
  if (mismatch) throw new Error(`The plugin "${id}" cannot be built: ${mismatch.message}`);
  const input = sourceOf(folder, 'index');
  if (!input) throw new Error(`The plugin "${id}" has no src/index.ts.`);
  const half = apiMismatch(VIEWER_SINCE, api) ? undefined : sourceOf(folder, 'viewer');

  const [browser, node, viewer] = await Promise.all([
    bundle(folder, { input, platform: 'browser', plugins: [sharing(SHARED_IN_BROWSER, false)] }),
    bundle(folder, {
      input: NODE_ENTRY,
      platform: 'node',
      plugins: [nodeEntry(folder), sharing(SHARED_IN_NODE, true)],
    }),
    half && bundleViewer(folder, half),
  ]).catch((error: Error) => {
    const withoutStack = stripVTControlCharacters(error.message).replace(/^ +at .*\n?/gm, '');
    throw new Error(withoutStack.trim(), { cause: error });
  });
  const files = new Map([...browserFiles(browser), [BUILT.node, nodeFile(node)]]);
  if (viewer) files.set(BUILT.viewer, viewerFile(viewer[0]!));

  for (const path of [BUILT.browser, BUILT.viewer]) await rm(join(folder, path), { recursive: true, force: true });
  for (const [path, code] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), code);
  }
  return files;
}
