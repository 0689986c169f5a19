import { existsSync, readdirSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig, type EnvironmentOptions } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { emitGeneratedAssets } from './scripts/emit-generated-assets.ts';
import { emitSdkTypes } from './scripts/emit-sdk-types.ts';
import { precompress } from './scripts/precompress.ts';
import { trimEngine } from './scripts/trim-engine.ts';
import { trimWorkbench } from './scripts/trim-workbench.ts';
import { workbenchChunks } from './scripts/workbench-chunks.ts';
import { SHOPPERS_BROWSERS } from './src/contracts/browsers.ts';

const path = (relative: string): string => `${import.meta.dirname}/${relative}`;

const LICENCES = { fileName: 'licences.md' };

/** The plugins' files of one name, by plugin. */
const inPlugins = (file: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(path('src/plugins'))
      .map((name) => [name, path(`src/plugins/${name}/${file}`)] as const)
      .filter(([, found]) => existsSync(found)),
  );

/** Modules that the viewer imports while it runs. */
const viewerModules = (folder: string, input: Record<string, string>): EnvironmentOptions => ({
  consumer: 'client',
  build: {
    outDir: path(`dist/${folder}`),
    target: SHOPPERS_BROWSERS,
    copyPublicDir: false,
    rolldownOptions: { input, preserveEntrySignatures: 'strict', output: { entryFileNames: '[name].js' } },
  },
});

const engine = (entry: string, file: string): EnvironmentOptions =>
  viewerModules(entry, { [file]: path(`src/viewer/${entry}.ts`) });

/** Six builds from one tree: the workbench, the public viewer's loader, two engines and chunks, and what Node runs. */
export default defineConfig({
  root: path('src/workbench'),
  plugins: [react(), emitGeneratedAssets(), emitSdkTypes(), trimEngine(), trimWorkbench(), precompress()],
  logLevel: 'warn',
  builder: {},
  build: {
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1600,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
  environments: {
    client: {
      // Cognito's client expects Node's name for the global object.
      define: { global: 'globalThis' },
      build: {
        outDir: path('dist/web'),
        license: LICENCES,
        cssCodeSplit: false,
        rolldownOptions: {
          // Lazy modules share files on purpose.
          checks: { ineffectiveDynamicImport: false, ineffectiveChunkOptimization: false },
          output: workbenchChunks,
        },
      },
    },
    sdk: {
      consumer: 'client',
      build: {
        outDir: path('dist/sdk'),
        target: SHOPPERS_BROWSERS,
        copyPublicDir: false,
        // Preloads are addressed from the page's root, which is wrong on a shop's own site.
        modulePreload: false,
        rolldownOptions: {
          input: {
            plinth: path('src/viewer/plinth.ts'),
            page: path('src/viewer/page.ts'),
            // Scripts for shops' pages, which are served as `/sdk/NAME.js`.
            ...inPlugins('sdk.ts'),
          },
          output: { entryFileNames: '[name].js' },
        },
      },
    },
    engine: engine('engine', 'session'),
    // A page may hold both engines, and three.js would warn of its second instance.
    fullEngine: { ...engine('full-engine', 'full-session'), define: { 'window.__THREE__': 'window.__PLINTH_THREE__' } },
    chunks: viewerModules('chunks', inPlugins('viewer-chunk.ts')),
    node: {
      consumer: 'server',
      // Loading hundreds of small modules took half the start of a process, so only `dependencies` stay outside:
      // packages that are native, shared with outside plugins, or seldom loaded.
      resolve: { noExternal: true, external: Object.keys(manifest.dependencies) },
      build: {
        outDir: path('dist/node'),
        license: LICENCES,
        target: 'node26',
        copyPublicDir: false,
        rolldownOptions: {
          input: {
            plinth: path('src/cli/plinth.ts'),
            'job-process': path('src/server/job-process.ts'),
            'job-watchdog': path('src/server/platform/queue/job-watchdog.ts'),
            'erase-thread': path('src/server/platform/storage/erase-thread.ts'),
            'offload-process': path('src/server/offload-process.ts'),
            'plugin-api': path('src/plugin-api/index.ts'),
            'plugin-testing': path('src/plugin-api/testing.ts'),
          },
          output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js', comments: false },
        },
      },
    },
  },
});
