import type { Layout } from '../../contracts/layout';
import { token, type Condition } from '../../core';
import { SESSION } from '../../services';
import type { Panel } from './contributions';
import { NAVIGATION } from './navigation';

export const SIDES = ['left', 'right', 'up', 'down'] as const;
export type Side = (typeof SIDES)[number];

/** What a plugin may read of the dock, where `inDock` holds. It changes it by the `panel.*` and `layout.*` commands. */
export interface DockState {
  readonly layout: Layout;
  /** The panels available to the user now. */
  readonly panels: Panel[];
  /** An arrangement's default layout: this main panel, and each plugin's panels where they ask to be. */
  defaultOf(arrangement: string, main: string): Layout;
}

export const DOCK_STATE = token<DockState>('dock');

export const inDock: Condition = (get) =>
  get(NAVIGATION).arrangement && get(SESSION).user?.companyId ? true : 'reason.noDock';
