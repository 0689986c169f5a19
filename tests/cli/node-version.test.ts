import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { expect, it } from 'vitest';
import { engines } from '../../package.json';
import { BIN, ROOT } from '../support/server';

const COMMANDS = { plinth: [BIN, 'plugin', '--help'], 'set-up': [join(ROOT, 'scripts/set-up.js'), 'installed'] };

function runAs(version, args) {
  const pretence = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  return spawnSync(process.execPath, ['--import', pretence, ...args], { encoding: 'utf8' });
}

it.each(['20.19.0', '24.21.0', '26.9.0'])('refuses Node %s, and names what it needs', (version) => {
  for (const args of Object.values(COMMANDS)) {
    const { status, stderr } = runAs(version, args);
    expect(status).toBe(1);
    expect(stderr).toContain(`Node ${version}`);
    expect(stderr).toContain('Node 26.15 or newer');
  }
});

it.each(['26.15.0', '26.100.1', '27.0.0'])('takes Node %s', (version) => {
  expect(runAs(version, COMMANDS['set-up'])).toMatchObject({ status: 0, stderr: '' });
});

it('allows no Node that the tools which build and test Plinth do not', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  const tools = ['rolldown', 'vite', 'vitest', 'sharp', 'oxlint', 'dependency-cruiser', 'tinypool'];
  const allows = (tool) => semver.subset(engines.node, packages[`node_modules/${tool}`].engines.node);
  expect(tools.filter((tool) => !allows(tool))).toEqual([]);
  expect(packages[''].engines).toEqual(engines);
});
