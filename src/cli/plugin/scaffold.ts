// `plinth plugin new`: a copy of examples/starter under another name, as a package of its own.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { API_VERSION } from '../../contracts/outside-plugin';
import { pluginIdSchema } from '../../contracts/plugin-list';
import { PACKAGE_ROOT } from '../../server/platform/package-root';
import { readJson } from '../../server/platform/plugins/plugin-folder';
import { shippedPlugins } from '../../server/platform/plugins/plugins';

const STARTER = join(PACKAGE_ROOT, 'examples/starter');
/** For types and tests. At run time, the plugin gets Plinth's own. */
const PACKAGES = [
  '@fluentui/react-components',
  '@gltf-transform/core',
  '@types/react',
  '@types/three',
  'mobx',
  'mobx-react-lite',
  'react',
  'react-dom',
  'three',
  'typescript',
  'vitest',
  'zod',
];

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    module: 'ESNext',
    moduleResolution: 'bundler',
    jsx: 'react-jsx',
    strict: true,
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

async function manifestOf(id: string): Promise<object> {
  const own = (await readJson(join(PACKAGE_ROOT, 'package.json'))) as Record<string, Record<string, string>>;
  const versions = { ...own.dependencies, ...own.devDependencies };
  return {
    ...((await readJson(join(STARTER, 'package.json'))) as object),
    name: id,
    plinth: { id, api: API_VERSION },
    files: ['dist'],
    scripts: { build: 'plinth plugin build', check: 'tsc', test: 'tsc && vitest run' },
    devDependencies: {
      plinth: `file:${resolve(PACKAGE_ROOT)}`,
      ...Object.fromEntries(PACKAGES.map((name) => [name, versions[name]])),
    },
  };
}

export async function scaffold(folder: string): Promise<void> {
  const id = basename(folder);
  const { error } = pluginIdSchema.safeParse(id);
  if (error) throw new Error(`"${id}" cannot be a plugin's name. ${error.issues[0]!.message}.`);
  if ([...(await shippedPlugins()), 'workbench', 'plinth'].includes(id))
    throw new Error(`Plinth has a plugin named "${id}". Choose another name.`);
  if ((await readdir(folder).catch(() => [])).length) throw new Error(`${folder} exists, and is not empty.`);

  const title = id[0]!.toUpperCase() + id.slice(1).replaceAll('-', ' ');
  const files = new Map<string, string>();
  for (const entry of await readdir(STARTER, { recursive: true, withFileTypes: true })) {
    const path = relative(STARTER, join(entry.parentPath, entry.name));
    if (!entry.isFile() || /^(dist|node_modules)\b/.test(path)) continue;
    const text = await readFile(join(STARTER, path), 'utf8');
    files.set(
      path,
      text.replace(/[Ss]tarter/g, (word) => (word === 'starter' ? id : title)),
    );
  }
  files.set('package.json', json(await manifestOf(id)));
  files.set('tsconfig.json', json(TSCONFIG));
  files.set('plugins.json', json({ plugins: ['*', '.'] }));
  files.set('.gitignore', 'node_modules/\ndist/\ndata/\n');

  for (const [path, text] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}
