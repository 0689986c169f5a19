import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { API_VERSION, apiMismatch, SHARED_IN_BROWSER, SHARED_IN_NODE } from '../../src/contracts/outside-plugin';
import { runPluginModules } from '../../src/core';
import { node, setUpPluginFolder } from '../support/outside-plugins';
import { ROOT } from '../support/server';

const folder = setUpPluginFolder();
const read = (...path) => readFileSync(join(folder.root, ...path), 'utf8');

describe('plinth plugin new', () => {
  it(
    'makes a plugin that builds, passes its test, and is held to the declarations of plinth/plugin',
    { tags: 'long' },
    async () => {
      expect((await folder.plinth('plugin', 'new', 'shop-credit')).stdout).toContain('cd shop-credit');
      const plugin = join(folder.root, 'shop-credit');
      expect(JSON.parse(read('shop-credit/package.json'))).toMatchObject({
        plinth: { id: 'shop-credit', api: API_VERSION },
        devDependencies: { plinth: `file:${ROOT}` },
      });
      expect((await folder.plinth('plugin', 'build', 'shop-credit')).stdout).toMatch(/browser\/index\.js[^]*node\.mjs/);
      expect(read('shop-credit/dist/browser/index.js') + read('shop-credit/README.md')).not.toMatch(/starter/i);

      // In place of `npm install`: Plinth's packages, and a Plinth that has only what it exports.
      const linked = join(plugin, 'node_modules/plinth');
      mkdirSync(join(linked, 'dist'), { recursive: true });
      const { devDependencies } = JSON.parse(read('shop-credit/package.json'));
      for (const name of Object.keys(devDependencies).filter((each) => each !== 'plinth')) {
        expect(devDependencies[name]).toMatch(/\d/);
        mkdirSync(dirname(join(plugin, 'node_modules', name)), { recursive: true });
        symlinkSync(join(ROOT, 'node_modules', name), join(plugin, 'node_modules', name));
      }
      // What those need in turn. A plugin's own imports must not rely on it.
      symlinkSync(join(ROOT, 'node_modules'), join(folder.root, 'node_modules'));
      onTestFinished(() => rmSync(join(folder.root, 'node_modules')));
      const shared = [...new Set([...SHARED_IN_BROWSER, ...SHARED_IN_NODE])];
      expect(shared.filter((name) => !devDependencies[/^(@[^/]+\/)?[^/]+/.exec(name)[0]])).toEqual([]);
      folder.write(
        'shop-credit/src/shared.ts',
        shared.map((name, at) => `import * as p${at} from '${name}';`).join('\n'),
      );
      cpSync(join(ROOT, 'examples/care-label'), join(plugin, 'tests/care-label'), { recursive: true });
      copyFileSync(join(ROOT, 'package.json'), join(linked, 'package.json'));
      symlinkSync(join(ROOT, 'dist/node'), join(linked, 'dist/node'));
      expect(await node(ROOT, 'scripts/emit-plugin-types.js', join(linked, 'dist/types'))).toMatchObject({ code: 0 });

      expect((await node(plugin, 'node_modules/vitest/vitest.mjs', 'run', '--no-color')).stdout).toContain('5 passed');
      // A type that did not resolve would let these through.
      folder.write(
        'shop-credit/src/wrong.tsx',
        `import { definePlugin, defineViewportTool } from 'plinth/plugin';
      import { EditText } from 'plinth/plugin/ui';
      import { set, settings } from './model';
      export const a = definePlugin({ id: 'a', viewportTools: [{}] });
      export const b = <EditText edit={set} slice={settings} field="misspelt" />;
      export const c = defineViewportTool((stage) => ({ dispose: () => stage.helpers.misspelt() }));`,
      );
      const { stdout } = await node(plugin, 'node_modules/typescript/bin/tsc', '--pretty', 'false');
      expect(stdout.match(/^\S+\(\d+/gm)).toEqual([4, 5, 6].map((line) => `src/wrong.tsx(${line}`));
    },
  );

  it('starts no build of the Plinth that it links to, when it is installed', async () => {
    await folder.plinth('plugin', 'new', 'linking');
    // A checkout whose build says that it ran.
    for (const path of ['src/index.ts', 'dist/node/plinth.js']) folder.write(`checkout/${path}`, '');
    folder.write('checkout/scripts/set-up.js', `console.error('Building Plinth');`);
    copyFileSync(join(ROOT, 'scripts/prepare.js'), join(folder.root, 'checkout/scripts/prepare.js'));
    const scripts = { prepare: 'node scripts/prepare.js' };
    folder.write('checkout/package.json', JSON.stringify({ name: 'plinth', type: 'module', scripts }));
    function install(name, manifest) {
      const devDependencies = { plinth: 'file:../checkout' };
      folder.write(`${name}/package.json`, JSON.stringify({ ...manifest, devDependencies }));
      const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith('npm_')));
      const options = { cwd: join(folder.root, name), env, shell: true, encoding: 'utf8' };
      const { status, stderr } = spawnSync('npm install --offline --no-audit --foreground-scripts', options);
      return [status, stderr.includes('Building Plinth')];
    }
    expect(install('linking', JSON.parse(read('linking/package.json')))).toEqual([0, false]);
    expect(install('other', {})).toEqual([0, true]);
  });

  it.each([
    ['My Plugin', /lower-case letters/],
    ['shadows', /Plinth has a plugin named "shadows"/],
    ['taken', /exists, and is not empty/],
  ])('refuses the name %j, and writes nothing', async (name, cause) => {
    folder.write('taken/notes.txt', 'mine');
    expect(await folder.plinth('plugin', 'new', name)).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
    expect(existsSync(join(folder.root, name, 'package.json'))).toBe(false);
  });
});

describe('plinth plugin build', () => {
  it('makes chunks that load on demand, run once, and get shared packages from the host', async () => {
    folder.write('lazy/node_modules/old/index.js', 'module.exports = { style: "commonjs" };');
    const files = await folder.build('lazy', {
      'index.ts': `import { state } from './state';
        export default { state, all: () => Promise.all([import('./a'), import('./state'), import('three'), import('old')]) };`,
      'state.ts': 'export const state = {};',
      'a.ts': `import React from 'react'; import icon from './icon.svg'; export { state } from './state'; export { icon, React };`,
      'icon.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
    });
    const asked = [];
    const fetch = async (name) =>
      asked.push(name) &&
      new Function(files.get(`dist/browser/${name.slice(2)}`).replace('export default', 'return'))();
    const shared = { react: { name: 'react' }, three: { name: 'three' } };
    const share = async (name) => asked.push(name) && shared[name];
    const { default: plugin } = await runPluginModules({ definitions: await fetch('./index.js'), fetch, share });
    expect(asked).toEqual(['./index.js']);

    const [a, state, three, old] = await plugin.all();
    expect(a.state).toBe(plugin.state);
    expect(state.state).toBe(plugin.state);
    expect(a.React).toBe(shared.react);
    expect([three.name, old.style, a.icon]).toEqual(['three', 'commonjs', expect.stringMatching(/^data:image\/svg/)]);
  });

  it.each([
    [{ 'index.ts': 'export default {' }, /index\.ts/],
    [{ 'index.ts': `export { default } from 'not-installed';` }, /not-installed/],
    [{ 'index.ts': `export { default } from 'node:fs';` }, /"node:fs", which does not exist in the browser/],
    [{ 'index.ts': `import './look.css';` }, /Use makeStyles/],
    [
      { 'model.ts': `export { Section } from 'plinth/plugin/ui';` },
      /model\.ts imports .* does not exist on the server/,
    ],
  ])('names the fault in %j, and keeps the last build', async (sources, cause) => {
    await folder.build('faulty', { 'model.ts': '' });
    const before = read('faulty/dist/browser/index.js');
    await expect(folder.build('faulty', sources)).rejects.toThrow(cause);
    expect(read('faulty/dist/browser/index.js')).toBe(before);
  });

  it.each([
    [`export { z } from 'zod';`, /"zod", which does not exist in the viewer/],
    [`export { defineSlice } from 'plinth/plugin';`, /in the viewer has only defineViewer and defineEffect/],
  ])('refuses %j in a viewer half, but not in a plugin for API 1.0', async (code, cause) => {
    await expect(folder.build('heavy', { 'viewer.ts': code })).rejects.toThrow(cause);
    expect((await folder.build('heavy', {}, { api: '1.0' })).has('dist/viewer.js')).toBe(false);
  });

  it('refuses a plugin for another API', async () => {
    await expect(folder.build('future', {}, { api: '9.0' })).rejects.toThrow(
      `written for plugin API 9.0, and this Plinth has ${API_VERSION}. Update Plinth`,
    );
  });
});

it.each([
  ['2.0', undefined],
  ['2.9', undefined],
  ['2.10', undefined],
  ['2.11', 'Update Plinth'],
  ['3.0', 'Update Plinth'],
  ['1.20', 'Update the plugin'],
])('tells whether a plugin for API %s runs on 2.10', (wanted, remedy) => {
  expect(apiMismatch(wanted, '2.10')?.message.match(/Update (Plinth|the plugin)/)[0]).toBe(remedy);
});

it('has a measuring tape of under 120 lines', () => {
  const tape = join(ROOT, 'examples/measuring-tape');
  const files = ['package.json', ...readdirSync(join(tape, 'src')).map((name) => `src/${name}`)];
  expect(
    files
      .map((file) => readFileSync(join(tape, file), 'utf8'))
      .join('')
      .match(/\n/g).length,
  ).toBeLessThan(120);
});
