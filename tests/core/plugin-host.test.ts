import { describe, expect, it } from 'vitest';
import { defineAction, defineService, PluginHost, Services, token } from '../../src/core';

async function hostWith(...plugins) {
  const services = new Services();
  const host = new PluginHost(services);
  await host.load(plugins.map((plugin) => (plugin.load ? plugin : { id: plugin.id, load: async () => plugin })));
  return { host, services, running: () => host.running.map(({ id }) => id) };
}

const command = (id) => defineAction({ id, run: () => id });

describe('the plugin host', () => {
  it('starts a plugin after those that it requires, and otherwise in the listed order', async () => {
    const { running } = await hostWith(
      { id: 'c', requires: ['b'] },
      { id: 'free' },
      { id: 'b', requires: ['a'] },
      { id: 'a' },
    );
    expect(running()).toEqual(['a', 'b', 'c', 'free']);
  });

  it('reports a plugin that throws while loading, leaves out what requires it, and runs the rest', async () => {
    const broken = { id: 'broken', load: () => Promise.reject(new Error('no such file')) };
    const { host, running } = await hostWith(broken, { id: 'child', requires: ['broken'] }, { id: 'fine' });
    expect(running()).toEqual(['fine']);
    expect(host.faults).toEqual([
      { plugin: 'broken', code: 'text', values: {}, message: 'no such file' },
      {
        plugin: 'child',
        code: 'pluginHost.missingPlugin',
        values: { id: 'broken' },
        message: 'it requires the plugin "broken", which is not running',
      },
    ]);
  });

  it('survives a cycle', async () => {
    const { host, running } = await hostWith(
      { id: 'a', requires: ['b'] },
      { id: 'b', requires: ['a'] },
      { id: 'fine' },
    );
    expect(running()).toEqual(['fine']);
    expect(host.faults).toHaveLength(2);
  });

  it('refuses a second command of the same id, and keeps the first', async () => {
    const { host, running } = await hostWith(
      { id: 'a', commands: [command('a.go')] },
      { id: 'b', commands: [command('a.go')] },
    );
    expect(running()).toEqual(['a']);
    expect(host.faults[0].message).toMatch(/a\.go in commands is declared twice/);
  });

  it('takes back everything of a plugin whose eager service throws', async () => {
    const first = token('first');
    const second = token('second');
    const failing = defineService({ token: second, eager: true, create: () => JSON.parse('{') });
    const { host, services } = await hostWith({
      id: 'a',
      commands: [command('a.go')],
      services: [{ token: first, create: () => 1 }, failing],
    });
    expect(host.all('commands')).toEqual([]);
    expect(() => services.get(first)).toThrow(/No plugin provides/);
  });

  it('gives a service what it needs, makes it once and only on use, and disposes dependants first', async () => {
    const base = token('base');
    const user = token('user');
    const log = [];
    const make = (name) => (needs) => log.push(`make ${name}`) && { needs, dispose: () => log.push(`dispose ${name}`) };
    const { host, services, running } = await hostWith(
      { id: 'base', services: [defineService({ token: base, create: make('base') })] },
      {
        id: 'user',
        requires: ['base'],
        services: [defineService({ token: user, needs: { base }, create: make('user') })],
      },
    );
    expect(log).toEqual([]);
    expect(services.get(user).needs.base).toBe(services.get(base));
    host.stop('base');
    expect(log).toEqual(['make base', 'make user', 'dispose user', 'dispose base']);
    expect(running()).toEqual([]);
  });

  it('pauses what requires a plugin that is off, and gives each its old place back', async () => {
    const { host, running } = await hostWith(
      { id: 'a' },
      { id: 'b', requires: ['a'] },
      { id: 'c', requires: ['b'] },
      { id: 'd' },
    );
    const states = () => host.known.map(({ id }) => host.stateOf(id));
    await host.keepOff(['a', 'b']);
    expect([states(), host.waitsFor('c')]).toEqual([
      ['off', 'off', 'paused', 'running'],
      ['a', 'b'],
    ]);
    await host.keepOff(['a']);
    expect(states()).toEqual(['off', 'paused', 'paused', 'running']);
    await host.keepOff([]);
    expect([running(), host.faults]).toEqual([['a', 'b', 'c', 'd'], []]);
  });

  it('loads no code of a plugin that is off, and tries a failed one again when it is switched off and on', async () => {
    const { host, running } = await hostWith();
    let tries = 0;
    const flaky = { id: 'a', load: async () => (++tries > 1 ? { id: 'a' } : Promise.reject(new Error('offline'))) };
    await host.keepOff(['a']);
    await host.load([flaky, { id: 'b', load: async () => ({ id: 'b', requires: ['a'] }) }]);
    expect([tries, host.stateOf('b')]).toEqual([0, 'paused']);
    await host.keepOff([]);
    expect(host.known.map(({ id }) => host.stateOf(id))).toEqual(['failed', 'failed']);
    await host.keepOff(['a']);
    await host.keepOff([]);
    expect([running(), host.faults]).toEqual([['a', 'b'], []]);
  });

  it('leaves a plugin off that is switched off while it loads', async () => {
    const { host, running } = await hostWith();
    const loading = host.load([{ id: 'a', load: async () => ({ id: 'a' }) }]);
    await Promise.all([host.keepOff(['a']), loading]);
    expect(running()).toEqual([]);
  });

  it('can start a stopped plugin again', async () => {
    const plugin = { id: 'a', commands: [command('a.go')], services: [{ token: token('own'), create: () => ({}) }] };
    const { host } = await hostWith(plugin);
    host.stop('a');
    await host.load([{ id: 'a', load: async () => plugin }]);
    expect([host.faults, host.all('commands')]).toEqual([[], plugin.commands]);
  });
});
