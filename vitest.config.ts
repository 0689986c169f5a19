import { defineConfig } from 'vitest/config';

const LONG = { name: 'long', description: 'Left to `npm run test:long`, so that CI stays under 40 minutes' };

const project = (name: string, include: string[], seconds: number) => ({
  test: {
    name,
    include,
    exclude: name === 'unit' ? ['**/*.{api,e2e}.test.ts'] : [],
    tags: [LONG],
    // Playwright takes over a second to load, and these tests keep no state in modules.
    isolate: name !== 'browser',
    setupFiles: name === 'bench' ? [] : ['tests/support/equal-priority.ts'],
    testTimeout: seconds * 1000,
    hookTimeout: seconds * 1000,
  },
});

export default defineConfig({
  test: {
    // Tests often wait for a poll, a lease or a frame, so it takes four files at once to fill two cores.
    maxWorkers: 4,
    projects: [
      project('unit', ['tests/{contracts,core,pipeline,plugin-api,plugins,stage,viewer,workbench}/**/*.test.ts'], 60),
      // These projects need the build.
      project('api', ['tests/{cli,server}/**/*.test.ts', 'tests/plugins/**/*.api.test.ts'], 120),
      project('browser', ['tests/e2e/**/*.test.ts', 'tests/plugins/**/*.e2e.test.ts'], 300),
      project('package', ['tests/package/**/*.test.ts'], 600),
      project('bench', ['bench/**/*.bench.ts'], 900),
    ],
  },
});
