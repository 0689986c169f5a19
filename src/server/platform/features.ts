import type { Token } from '../../core';
import type { Feature, Stored } from './feature';

/** `plugin` is absent for the platform and the domain, which are always on. */
export type Declared = Feature & { plugin?: string };

export type StoredBy = Stored & { plugin?: string };

type Kind = Exclude<keyof Feature, 'requires' | 'settings' | 'stored'>;
type Contribution<K extends Kind> = NonNullable<Feature[K]>[number];

export const storedBy = (declared: readonly Declared[]): StoredBy[] =>
  declared.map(({ plugin, stored }) => ({ ...stored, plugin }));

/** The features of this build, and which of them are on. */
export class Features {
  readonly on: readonly Declared[];
  /** The ids of the plugins whose server half is off. */
  readonly off: string[];
  /** Of every feature, on or off. */
  readonly stored: readonly StoredBy[];

  constructor(
    private readonly declared: readonly Declared[],
    private readonly listed: readonly string[],
  ) {
    this.on = declared.filter(({ plugin }) => this.isOn(plugin));
    this.off = declared.flatMap((feature) => (this.on.includes(feature) ? [] : feature.plugin!));
    this.stored = storedBy(declared);
  }

  isOn(plugin: string | undefined): boolean {
    if (plugin === undefined) return true;
    const requires = this.declared.find((each) => each.plugin === plugin)?.requires ?? [];
    return this.listed.includes(plugin) && requires.every((required) => this.isOn(required));
  }

  /** What the features that are on contribute. */
  all<K extends Kind>(kind: K): Contribution<K>[] {
    return this.on.flatMap((feature): readonly Contribution<K>[] => feature[kind] ?? []);
  }

  /** A service that the caller can do without. Undefined while its plugin is off. */
  find<T>(token: Token<T>): T | undefined {
    const provisions = [...this.on, ...this.stored].flatMap(({ provides = [] }) => provides);
    return provisions.find((provision) => provision.token === token)?.value as T | undefined;
  }

  /** A service of a plugin that the caller `requires`, or one that holds while its plugin is off. */
  get<T>(token: Token<T>): T {
    const service = this.find(token);
    if (service === undefined) throw new Error(`No plugin provides ${token.description}. Is it named in "requires"?`);
    return service;
  }
}
