import 'reflect-metadata';
import { Container } from 'inversify';
import { MessageError } from '../contracts/message';
import type { Disposable } from './lifecycle';
import { hostMessages } from './messages';

/** Names a service and carries its type. */
export type Token<T> = symbol & { readonly type?: T };
export type Resolve = <T>(token: Token<T>) => T;

/** Tokens are global symbols, so a plugin from a second bundle finds the same services. */
export function token<T>(name: string): Token<T> {
  return Symbol.for(`plinth.${name}`);
}

type Needs = Record<string, Token<unknown>>;
type Resolved<N extends Needs> = { [K in keyof N]: N[K] extends Token<infer T> ? T : never };

export interface Service<T = unknown, N extends Needs = Needs> {
  token: Token<T>;
  needs?: N;
  /**
   * Create it as soon as its plugin starts, for a service that watches others. By default it is created on first use.
   */
  eager?: boolean;
  /** Use `get` for optional services, or to pass the resolver on. */
  create(needs: Resolved<N>, get: Resolve): T;
}

export function defineService<T, N extends Needs = Record<never, never>>(service: Service<T, N>): Service<T, N> {
  return service;
}

/** One instance for each token. An instance with a `dispose` method is disposed with its binding. */
export class Services {
  private readonly container = new Container();

  readonly get: Resolve = <T>(wanted: Token<T>): T => {
    if (!this.container.isBound(wanted))
      throw new MessageError(hostMessages.missingService({ service: wanted.description! }));
    return this.container.get<T>(wanted);
  };

  add(service: Service): Disposable {
    if (this.container.isBound(service.token))
      throw new MessageError(hostMessages.duplicateService({ service: service.token.description! }));
    const needs = Object.entries(service.needs ?? {});
    this.container
      .bind(service.token)
      .toResolvedValue(
        (...values: unknown[]) =>
          service.create(Object.fromEntries(needs.map(([name], at) => [name, values[at]])), this.get),
        needs.map(([, needed]) => needed),
      )
      .inSingletonScope()
      .onDeactivation((instance) => (instance as Partial<Disposable>).dispose?.());
    return { dispose: () => this.container.unbind(service.token) };
  }

  provide<T>(provided: Token<T>, value: T): void {
    this.container.bind(provided).toConstantValue(value);
  }
}
