import { observable } from 'mobx';
import { defineService, token } from '../../core';
import type { Call } from './changes';

export const FILTERS = ['all', 'bound', 'changed', 'clashing'] as const;

/** What is open, and what the panel lists. */
export interface View {
  search: string;
  filter: (typeof FILTERS)[number];
  sheet: boolean;
  /** The command being rebound, and the keys that the new ones replace. */
  rebinding: (Call & { replacing?: string }) | undefined;
}

export const VIEW = token<View>('keymap.view');

export const view = defineService({
  token: VIEW,
  needs: {},
  create: () =>
    observable<View>({ search: '', filter: 'all', sheet: false, rebinding: undefined }, {}, { deep: false }),
});
