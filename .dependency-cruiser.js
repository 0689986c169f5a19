// Which folder may import which. docs/architecture.md has the same table in words. Type-only imports are free.

const VALUES = { dependencyTypesNot: ['type-only'] };

/** @type {(name: string, from: string, folders: string[]) => object} */
const only = (name, from, folders) => ({
  name,
  severity: 'error',
  from: { path: from },
  to: { path: '^src/', pathNot: folders.map((folder) => `^src/${folder}`), ...VALUES },
});

/** @type {(name: string, from: string, packages: string[]) => object} */
const onlyPackages = (name, from, packages) => ({
  name,
  severity: 'error',
  from: { path: from },
  to: { pathNot: ['^src/', `node_modules/(${packages.join('|')})/`], ...VALUES },
});

const BROWSER = ['contracts/', 'core/', 'services/'];

// The server's layers. A folder may import those before it, and the files that lie directly in `platform`.
const PLATFORM =
  'errors monitoring plugins offload database http secrets files mail identity outbound storage queue backup health app settings';
const DOMAIN =
  'companies access events parts links skus uploads models publishing conversion-services library lookup serving notifications collection site openapi account';

const SHARED = ['contracts/', 'core/', 'pipeline/'];
const FOLDERS = [
  ...PLATFORM.split(' ').map((name) => `server/platform/${name}/`),
  ...DOMAIN.split(' ').map((name) => `server/domain/${name}/`),
];
const BASE = 'server/platform/[^/]+$';
const LAYERS = ['server/platform/', 'server/domain/'];

const layerRules = FOLDERS.map((folder, at) =>
  only(folder, `^src/${folder}`, [...SHARED, 'plugin-api/index\\.ts$', BASE, ...FOLDERS.slice(0, at + 1)]),
);

/** Not even for types. @type {(name: string, from: string, to: string) => object} */
const never = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to: { path: to } });

/** A plugin's files that any runtime may load. */
const NEUTRAL = '(contract(/|\\.ts$)|model\\.ts$|messages\\.ts$)';

export default {
  forbidden: [
    {
      name: 'no-cycle',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'resolvable', severity: 'error', from: {}, to: { couldNotResolve: true } },

    only('contracts', '^src/contracts/', ['contracts/']),
    only('core', '^src/core/', ['contracts/', 'core/']),
    only('stage', '^src/stage/', ['contracts/studio\\.ts$', 'stage/']),
    only('services', '^src/services/', BROWSER),
    only('workbench', '^src/workbench/', [...BROWSER, 'plugin-api/', 'workbench/']),
    only('plugin-api', '^src/plugin-api/', [
      ...BROWSER,
      'plugin-api/',
      'pipeline/(bake|audit/rule|import/model-format)\\.ts$',
      'workbench/kit/',
    ]),
    only('pipeline', '^src/pipeline/', ['contracts/', 'pipeline/']),
    only('viewer', '^src/viewer/', ['contracts/release\\.ts$', 'stage/', 'viewer/']),
    only('server', '^src/server/[^/]+$', [...SHARED, 'server/']),
    only('platform', `^src/${BASE}`, ['contracts/', 'core/', BASE]),
    ...layerRules,
    {
      name: 'a-server-folder-is-in-a-layer',
      severity: 'error',
      from: { path: '^src/server/.+/', pathNot: [BASE, ...FOLDERS].map((folder) => `^src/${folder}`) },
      to: {},
    },
    never('platform-below-domain', '^src/server/platform/', '^src/server/(domain/|[^/]+$)'),
    never('no-folder-imports-a-plugin', '^src/(?!plugins/)', '^src/plugins/'),
    only('cli', '^src/cli/', ['contracts/', 'pipeline/', 'server/', 'cli/']),

    only('plugin-model', '^src/plugins/([^/]+)/model\\.ts$', [
      'contracts/',
      'core/',
      'plugins/[^/]+/model\\.ts$',
      'plugins/$1/',
    ]),
    only('plugin-effect', '^src/plugins/([^/]+)/effect\\.ts$', ['stage/', 'plugins/$1/']),
    only('plugin-viewer', '^src/plugins/([^/]+)/viewer\\.ts$', [
      'stage/',
      'viewer/kit\\.ts$',
      'plugins/$1/(effect\\.ts|viewer\\.css|viewer-[a-z]+\\.ts|locales/viewer\\.ts)$',
    ]),
    only('plugin-bake', '^src/plugins/([^/]+)/bake\\.ts$', [
      'contracts/',
      'pipeline/',
      'plugins/$1/(model|messages)\\.ts$',
    ]),
    only('plugin-contract', '^src/plugins/([^/]+)/contract(/|\\.ts$)', [
      'contracts/',
      'core/',
      `plugins/[^/]+/${NEUTRAL}`,
    ]),
    only('plugin-pipeline', '^src/plugins/([^/]+)/pipeline/', [
      'contracts/',
      'pipeline/',
      'plugins/$1/(pipeline|contract)/',
    ]),
    only('plugin-server', '^src/plugins/([^/]+)/server/', [
      ...SHARED,
      ...LAYERS,
      'plugins/$1/(server|pipeline)/',
      `plugins/[^/]+/${NEUTRAL}`,
      'plugins/[^/]+/server/api\\.ts$',
    ]),
    only('plugin-cli', '^src/plugins/([^/]+)/cli/', [
      ...SHARED,
      ...LAYERS,
      'cli/',
      'plugins/$1/(cli|server|pipeline)/',
      `plugins/[^/]+/${NEUTRAL}`,
      'plugins/[^/]+/cli/api\\.ts$',
    ]),
    {
      name: 'plugin-browser',
      severity: 'error',
      from: { path: '^src/plugins/[^/]+/(?!(server|cli|pipeline)/)' },
      to: { path: '^src/plugins/[^/]+/(server|cli|pipeline)/' },
    },
    only('plugin', '^src/plugins/([^/]+)/(?!(bake|model|viewer)\\.ts$|server/|cli/|pipeline/)', [
      ...BROWSER,
      'stage/',
      'workbench/kit/',
      'plugins/$1/',
      'plugins/[^/]+/((api|model)\\.ts$|contract(/|\\.ts$))',
    ]),

    onlyPackages('contracts-packages', '^src/contracts/', [
      'zod',
      'csv-parse',
      'fflate',
      'read-excel-file',
      'i18next',
      'gl-matrix',
      '@zip.js/zip.js',
    ]),
    onlyPackages('core-packages', '^src/core/', ['inversify', 'reflect-metadata', 'mobx', 'zod']),
    onlyPackages('viewer-packages', '^src/(stage/|viewer/|plugins/[^/]+/(effect|viewer[a-z-]*|sdk)\\.ts$)', [
      'three',
      'three-stdlib',
      'meshoptimizer',
      'fflate',
      'uqr',
    ]),
    onlyPackages('model-packages', '^src/plugins/[^/]+/model\\.ts$', ['zod']),
    {
      name: 'pipeline-packages',
      severity: 'error',
      from: { path: ['^src/pipeline/', '^src/plugins/[^/]+/pipeline/'] },
      to: { path: 'node_modules/(@?fastify|kysely|pg|axios)/|^(node:)?(https?|net|sqlite)$' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
      mainFields: ['module', 'main'],
    },
  },
};
