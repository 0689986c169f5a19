// Stand-ins for the services that need a browser or a server.
import { observable, runInAction } from 'mobx';
import type { Token } from '../core';
import {
  changeSetting,
  readSetting,
  type CompanySettings,
  type SAVE_COMPANY_SETTING,
  type StoredSettings,
} from '../core/company-setting';
import type { User } from '../core/user';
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

export const TEST_USER: User = {
  id: 'test-user',
  name: 'Test User',
  email: 'test@example.com',
  role: 'ADMIN',
  companyId: 'test-company',
};

/** Validates and merges changes as the server does. */
export function companySettingsInMemory(): CompanySettings & { save: ServiceOf<typeof SAVE_COMPANY_SETTING> } {
  const stored = observable.box<StoredSettings>({}, { deep: false });
  return {
    read: (setting) => readSetting(setting, stored.get()),
    async save(setting, changes) {
      const changed = changeSetting(setting, stored.get(), changes);
      runInAction(() => stored.set({ ...stored.get(), [setting.key]: changed }));
    },
  };
}
