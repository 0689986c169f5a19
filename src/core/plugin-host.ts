import { action, makeObservable, observableRef } from 'mobx';
import { token, type Services } from './container';
import { Disposables, messageOf, type Disposable } from './lifecycle';
import type { Contribution, ContributionKind, Plugin } from './plugin';

export interface PluginSource {
  id: string;
  load(): Promise<Plugin>;
}

export interface PluginFault {
  plugin: string;
  message: string;
}

/** Kinds of contribution that two plugins may not give the same name, and the field that holds the name. */
const NAMED_BY: Record<string, string> = { commands: 'id', slices: 'key', panels: 'id', routes: 'path' };

function namesOf(plugin: Plugin): string[] {
  const contributions = plugin as unknown as Record<string, Record<string, string>[] | undefined>;
  return Object.entries(NAMED_BY).flatMap(
    ([kind, field]) => contributions[kind]?.map((item) => `${item[field]} in ${kind}`) ?? [],
  );
}

/** Starts plugins in dependency order. One that fails is reported and left out, with all that require it. */
export class PluginHost implements Disposable {
  running: readonly Plugin[] = [];
  faults: readonly PluginFault[] = [];
  private readonly registrations = new Map<string, Disposables>();

  constructor(private readonly services: Services) {
    makeObservable<PluginHost, 'start'>(this, {
      running: observableRef,
      faults: observableRef,
      start: action,
      stop: action,
      report: action,
    });
  }

  async load(sources: readonly PluginSource[]): Promise<void> {
    const loaded = await Promise.all(sources.map((source) => this.fetch(source)));
    const waiting = new Map(loaded.flatMap((plugin) => (plugin ? [[plugin.id, plugin] as const] : [])));
    // Leaving `waiting` before its requirements are visited is what ends a cycle: its members then fail to start.
    const visit = (id: string): void => {
      const plugin = waiting.get(id);
      if (!plugin) return;
      waiting.delete(id);
      plugin.requires?.forEach(visit);
      this.start(plugin);
    };
    for (const id of waiting.keys()) visit(id);
  }

  /** What the running plugins contribute of one kind, in their order. Observable. */
  all<K extends ContributionKind>(kind: K): Contribution<K>[] {
    return this.running.flatMap((plugin) => (plugin[kind] ?? []) as readonly Contribution<K>[]);
  }

  ownerOf<K extends ContributionKind>(kind: K, item: Contribution<K>): string {
    return this.running.find((plugin) => (plugin[kind] as readonly unknown[] | undefined)?.includes(item))?.id ?? '';
  }

  report(plugin: string, error: unknown): void {
    const message = messageOf(error);
    if (this.faults.some((fault) => fault.plugin === plugin && fault.message === message)) return;
    this.faults = [...this.faults, { plugin, message }];
  }

  /** Takes back all that a plugin registered, after stopping those that require it. */
  stop(id: string): void {
    for (const dependant of this.running.filter(({ requires }) => requires?.includes(id))) this.stop(dependant.id);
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

  private async fetch(source: PluginSource): Promise<Plugin | undefined> {
    try {
      if (this.registrations.has(source.id)) throw new Error('it is running already');
      const plugin = await source.load();
      if (plugin?.id !== source.id) throw new Error(`its default export is not a plugin with the id "${source.id}"`);
      return plugin;
    } catch (error) {
      this.report(source.id, error);
      return undefined;
    }
  }

  private start(plugin: Plugin): void {
    const registrations = new Disposables();
    this.registrations.set(plugin.id, registrations);
    try {
      const missing = plugin.requires?.find((id) => !this.running.some((other) => other.id === id));
      if (missing) throw new Error(`it requires the plugin "${missing}", which is not running`);
      const names = [...this.running, plugin].flatMap(namesOf);
      const clash = names.find((name, at) => names.indexOf(name) !== at);
      if (clash) throw new Error(`${clash} is declared twice`);

      for (const service of plugin.services ?? []) registrations.add(this.services.add(service));
      this.running = [...this.running, plugin];
      for (const service of plugin.services ?? []) if (service.eager) this.services.get(service.token);
    } catch (error) {
      this.report(plugin.id, error);
      this.stop(plugin.id);
    }
  }
}

export const PLUGINS = token<PluginHost>('plugins');
