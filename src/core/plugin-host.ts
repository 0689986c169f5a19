import { action, makeObservable, observableRef } from 'mobx';
import { MessageError, toMessage, type Message } from '../contracts/message';
import type { OutsidePlugin } from '../contracts/outside-plugin';
import { token, type Services } from './container';
import { Disposables, type Disposable } from './lifecycle';
import { hostMessages } from './messages';
import type { Contribution, ContributionKind, Plugin } from './plugin';

export interface PluginSource {
  id: string;
  /** Set for a plugin that does not ship with Plinth. */
  outside?: Pick<OutsidePlugin, 'version' | 'displayName' | 'description' | 'onServer'>;
  load(): Promise<Plugin>;
}

export interface KnownPlugin extends PluginSource {
  /** Set once its code has loaded. */
  plugin?: Plugin;
  /** How long its code took to load. */
  milliseconds?: number;
}

/** A plugin is paused while one that it requires is off. */
export type PluginState = 'loading' | 'running' | 'off' | 'paused' | 'failed';

/** Why a plugin failed. */
export interface PluginFault extends Message {
  plugin: string;
}

/** The kinds of contribution whose names must be unique, each with the field that holds the name. */
const NAMED_BY: Record<string, string> = { commands: 'id', slices: 'key', panels: 'id', routes: 'path' };

function namesOf(plugin: Plugin): { kind: string; name: string }[] {
  const contributions = plugin as unknown as Record<string, Record<string, string>[] | undefined>;
  return Object.entries(NAMED_BY).flatMap(
    ([kind, field]) => contributions[kind]?.map((item) => ({ kind, name: item[field]! })) ?? [],
  );
}

/**
 * Sorts each plugin after those that it requires, and otherwise keeps the order. The members of a cycle later fail to
 * start.
 */
function inDependencyOrder(plugins: readonly Plugin[]): Plugin[] {
  const waiting = new Map(plugins.map((plugin) => [plugin.id, plugin]));
  const visit = (id: string): Plugin[] => {
    const plugin = waiting.get(id);
    waiting.delete(id);
    return plugin ? [...(plugin.requires ?? []).flatMap(visit), plugin] : [];
  };
  return plugins.flatMap(({ id }) => visit(id));
}

/** Starts plugins in dependency order. One that fails is reported and left out, with all that require it. */
export class PluginHost implements Disposable {
  /** Every plugin passed to `load`, in order. */
  known: readonly KnownPlugin[] = [];
  running: readonly Plugin[] = [];
  faults: readonly PluginFault[] = [];
  private off: readonly string[] = [];
  private readonly registrations = new Map<string, Disposables>();
  private readonly names = new Set<string>();
  /** Caches `all` while the same plugins run, since every control looks up its command on every change. */
  private cache: { from: readonly Plugin[]; lists: Record<string, unknown[]> } = { from: [], lists: {} };

  constructor(private readonly services: Services) {
    makeObservable<PluginHost, 'off' | 'register' | 'startLoaded' | 'markOff'>(this, {
      known: observableRef,
      running: observableRef,
      faults: observableRef,
      off: observableRef,
      register: action,
      startLoaded: action,
      markOff: action,
      stop: action,
      report: action,
    });
  }

  /** The code of a plugin that is off is not loaded. */
  async load(sources: readonly PluginSource[]): Promise<void> {
    const wanted = this.register(sources).filter(({ id }) => !this.off.includes(id));
    this.startLoaded(await Promise.all(wanted.map((source) => this.fetch(source))));
  }

  /** Stops these plugins, and starts all others that can run. Switching a failed plugin off and on retries it. */
  async keepOff(ids: readonly string[]): Promise<void> {
    const returning = this.markOff(ids);
    this.startLoaded(await Promise.all(returning.map((known) => (known.plugin ? known : this.fetch(known)))));
  }

  stateOf(id: string): PluginState {
    if (this.running.some((plugin) => plugin.id === id)) return 'running';
    if (this.off.includes(id)) return 'off';
    if (this.waitsFor(id).length) return 'paused';
    return this.faults.some(({ plugin }) => plugin === id) ? 'failed' : 'loading';
  }

  /** This plugin's direct and indirect dependencies that are off. */
  waitsFor(id: string): string[] {
    const required = new Set([id]);
    for (const each of required)
      for (const next of this.known.find((known) => known.id === each)?.plugin?.requires ?? []) required.add(next);
    return this.off.filter((each) => each !== id && required.has(each));
  }

  /** What the running plugins contribute of one kind, in their order. Observable. */
  all<K extends ContributionKind>(kind: K): Contribution<K>[] {
    const { running } = this;
    if (this.cache.from !== running) this.cache = { from: running, lists: {} };
    const gather = (): unknown[] => running.flatMap((plugin): readonly unknown[] => plugin[kind] ?? []);
    return (this.cache.lists[kind] ??= gather()).slice() as Contribution<K>[];
  }

  ownerOf<K extends ContributionKind>(kind: K, item: Contribution<K>): string {
    return this.running.find((plugin) => (plugin[kind] as readonly unknown[] | undefined)?.includes(item))?.id ?? '';
  }

  report(plugin: string, error: unknown): void {
    const cause = toMessage(error);
    if (this.faults.some((fault) => fault.plugin === plugin && fault.message === cause.message)) return;
    this.faults = [...this.faults, { ...cause, plugin }];
  }

  /** Stops a plugin's dependants, and then disposes all that it registered. */
  stop(id: string): void {
    for (const dependant of this.running.filter(({ requires }) => requires?.includes(id))) this.stop(dependant.id);
    if (!this.registrations.has(id)) return;
    this.running = this.running.filter((plugin) => plugin.id !== id);
    try {
      this.registrations.get(id)?.dispose();
    } catch (error) {
      this.report(id, error);
    }
    this.registrations.delete(id);
  }

  dispose(): void {
    for (const { id } of this.running.toReversed()) this.stop(id);
  }

  private register(sources: readonly PluginSource[]): PluginSource[] {
    for (const { id } of sources)
      if (this.registrations.has(id)) this.report(id, new MessageError(hostMessages.alreadyRunning()));
    const fresh = sources.filter(({ id }) => !this.registrations.has(id));
    this.known = [...new Map([...this.known, ...fresh].map((known) => [known.id, known])).values()];
    return fresh;
  }

  /** Returns the plugins that were switched back on. */
  private markOff(ids: readonly string[]): KnownPlugin[] {
    const returning = this.known.filter(({ id }) => this.off.includes(id) && !ids.includes(id));
    this.off = ids;
    this.forgetFaults(ids);
    for (const id of ids) this.stop(id);
    return returning;
  }

  private forgetFaults(ids: readonly string[]): void {
    const kept = this.faults.filter(({ plugin }) => !ids.includes(plugin));
    if (kept.length < this.faults.length) this.faults = kept;
  }

  private async fetch(source: PluginSource): Promise<KnownPlugin> {
    const began = performance.now();
    try {
      const plugin = await source.load();
      if (plugin?.id !== source.id) throw new MessageError(hostMessages.notAPlugin({ id: source.id }));
      return { ...source, plugin, milliseconds: performance.now() - began };
    } catch (error) {
      this.report(source.id, error);
      return source;
    }
  }

  /** A single MobX action, so that observers react once to all plugins that loaded together. */
  private startLoaded(fetched: readonly KnownPlugin[]): void {
    if (!fetched.length) return;
    this.known = this.known.map((known) => fetched.find(({ id }) => id === known.id) ?? known);
    const ordered = inDependencyOrder(this.known.flatMap(({ plugin }) => plugin ?? []));
    for (const plugin of ordered)
      if (!this.registrations.has(plugin.id) && !this.off.includes(plugin.id) && !this.waitsFor(plugin.id).length)
        this.start(plugin);
    // A restarted plugin keeps its position, since a later plugin's keys and strings override an earlier one's.
    this.running = ordered.filter(({ id }) => this.registrations.has(id));
  }

  private start(plugin: Plugin): void {
    const registrations = new Disposables();
    this.registrations.set(plugin.id, registrations);
    try {
      const missing = plugin.requires?.find((id) => !this.running.some((other) => other.id === id));
      if (missing) throw new MessageError(hostMessages.missingPlugin({ id: missing }));
      for (const { kind, name } of namesOf(plugin)) {
        const key = `${kind} ${name}`;
        if (this.names.has(key)) throw new MessageError(hostMessages.duplicateName({ kind, name }));
        this.names.add(key);
        registrations.add(() => this.names.delete(key));
      }
      for (const service of plugin.services ?? []) registrations.add(this.services.add(service));
      this.running = [...this.running, plugin];
      for (const service of plugin.services ?? []) if (service.eager) this.services.get(service.token);
      this.forgetFaults([plugin.id]);
    } catch (error) {
      this.report(plugin.id, error);
      this.stop(plugin.id);
    }
  }
}

export const PLUGINS = token<PluginHost>('plugins');
