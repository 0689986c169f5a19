// Stand-ins for the services that need a browser or a server.
import { observable, runInAction } from 'mobx';
import type { Token } from '../core';
import { EDITOR } from '../workbench/kit/contributions';
import type { NAVIGATION, PREFERENCES, VIEWPORT } from '.';

type ServiceOf<T> = T extends Token<infer Service> ? Service : never;

export function preferencesInMemory(): ServiceOf<typeof PREFERENCES> {
  const values = observable.map<string, unknown>({}, { deep: false });
  return {
    get: ({ key, schema, fallback }) => {
      const stored = schema.safeParse(values.get(key));
      return stored.success ? stored.data : fallback;
    },
    set: ({ key }, value) => void runInAction(() => values.set(key, value)),
  };
}

/** It stays in the editor, and notes each path in `visited`. */
export function navigationInEditor(visited: string[]): ServiceOf<typeof NAVIGATION> {
  return { arrangement: EDITOR, canGo: () => true, go: async (path) => void visited.push(path) };
}

export function viewportWithoutStage(): ServiceOf<typeof VIEWPORT> {
  const selection = observable.box<ServiceOf<typeof VIEWPORT>['selection']>([], { deep: false });
  return {
    stage: undefined,
    get selection() {
      return selection.get();
    },
    select: (selected) => runInAction(() => selection.set(selected)),
  };
}
