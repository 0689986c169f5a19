// `plinth plugin new`: a copy of an example under another name, as a package of its own.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { API_VERSION, SHARED_IN_BROWSER, SHARED_IN_NODE } from '../../contracts/outside-plugin';
import { pluginIdSchema } from '../../contracts/plugin-list';
import { PACKAGE_ROOT } from '../../server/platform/package-root';
import { readJson } from '../../server/platform/plugins/plugin-folder';
import { shippedPlugins } from '../../server/platform/plugins/plugins';

/** Each has its own name as its id, and uses that word for nothing else. */
const EXAMPLES = ['starter', 'care-label'];
/** For types and tests. At run time, the plugin gets Plinth's own of the shared ones. */
const PACKAGES = [
  ...new Set([...SHARED_IN_BROWSER, ...SHARED_IN_NODE].filter((name) => !/^(plinth|react)\//.test(name))),
  '@types/node',
  '@types/react',
  '@types/react-dom',
  '@types/three',
  'typescript',
  'vitest',
].toSorted();
/** Plinth has these through another package, so its manifest gives no version. */
const INDIRECT = { '@griffel/react': '^1.7.0' };

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    module: 'ESNext',
    moduleResolution: 'bundler',
    jsx: 'react-jsx',
    strict: true,
    types: ['node'],
    verbatimModuleSyntax: true,
    resolveJsonModule: true,
    skipLibCheck: true,
    noEmit: true,
    // Plinth is linked, and its declarations must find React's and three's types here.
    preserveSymlinks: true,
  },
  include: ['src', 'tests'],
};

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

async function manifestOf(id: string, example: string): Promise<object> {
  const own = (await readJson(join(PACKAGE_ROOT, 'package.json'))) as Record<string, Record<string, string>>;
  const versions: Record<string, string> = { ...INDIRECT, ...own.dependencies, ...own.devDependencies };
  return {
    ...((await readJson(join(example, 'package.json'))) as object),
    name: id,
    plinth: { id, api: API_VERSION },
    files: ['dist'],
    scripts: { dev: 'plinth plugin dev', build: 'plinth plugin build', check: 'tsc', test: 'tsc && vitest run' },
    devDependencies: {
      plinth: `file:${resolve(PACKAGE_ROOT)}`,
      ...Object.fromEntries(PACKAGES.map((name) => [name, versions[name]])),
    },
  };
}

export async function scaffold(folder: string, from = 'starter'): Promise<void> {
  if (!EXAMPLES.includes(from)) throw new Error(`There is no example "${from}". Choose ${EXAMPLES.join(' or ')}.`);
  const example = join(PACKAGE_ROOT, 'examples', from);
  const id = basename(folder);
  const { error } = pluginIdSchema.safeParse(id);
  if (error) throw new Error(`"${id}" cannot be a plugin's name. ${error.issues[0]!.message}.`);
  if ([...(await shippedPlugins()), 'workbench', 'plinth'].includes(id))
    throw new Error(`Plinth has a plugin named "${id}". Choose another name.`);
  if ((await readdir(folder).catch(() => [])).length) throw new Error(`${folder} exists, and is not empty.`);

  const title = id[0]!.toUpperCase() + id.slice(1).replaceAll('-', ' ');
  const files = new Map<string, string>();
  for (const entry of await readdir(example, { recursive: true, withFileTypes: true })) {
    const path = relative(example, join(entry.parentPath, entry.name));
    if (!entry.isFile() || /^(dist|node_modules)\b/.test(path)) continue;
    const text = await readFile(join(example, path), 'utf8');
    files.set(
      path,
      text.replace(new RegExp(`${from}|Starter`, 'g'), (word) => (word === from ? id : title)),
    );
  }
  files.set('package.json', json(await manifestOf(id, example)));
  files.set('tsconfig.json', json(TSCONFIG));
  files.set('plugins.json', json({ plugins: ['*', '.'] }));
  files.set('.gitignore', 'node_modules/\ndist/\ndata/\n');

  for (const [path, text] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}
