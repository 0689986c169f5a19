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
    only('plugin-api', '^src/plugin-api/', [...BROWSER, 'pipeline/(bake|audit/rule)\\.ts$', 'workbench/kit/']),
    only('pipeline', '^src/pipeline/', ['contracts/', 'pipeline/']),
    only('viewer', '^src/viewer/', ['contracts/release\\.ts$', 'stage/', 'viewer/']),
    only('server', '^src/server/', ['contracts/', 'core/', 'pipeline/', 'plugin-api/index\\.ts$', 'server/']),
    only('cli', '^src/cli/', ['contracts/', 'pipeline/', 'server/', 'cli/']),

    only('plugin-model', '^src/plugins/([^/]+)/model\\.ts$', [
      'contracts/',
      'core/',
      'plugins/[^/]+/model\\.ts$',
      'plugins/$1/',
    ]),
    only('plugin-effect', '^src/plugins/([^/]+)/effect\\.ts$', ['stage/', 'plugins/$1/']),
    only('plugin-bake', '^src/plugins/([^/]+)/bake\\.ts$', [
      'contracts/',
      'pipeline/',
      'plugins/$1/(model|messages)\\.ts$',
    ]),
    only('plugin', '^src/plugins/([^/]+)/(?!(bake|model)\\.ts$)', [
      ...BROWSER,
      'stage/',
      'workbench/kit/',
      'plugins/$1/',
      'plugins/[^/]+/api\\.ts$',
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
    onlyPackages('viewer-packages', '^src/(stage/|viewer/|plugins/[^/]+/effect\\.ts$)', [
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
      from: { path: '^src/pipeline/' },
      to: { path: 'node_modules/(@?fastify|kysely|pg|@photostructure|axios)/|^(node:)?(https?|net)$' },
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
