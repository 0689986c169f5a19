// The dock's code loads with the first route that has panels, so the sign-in pages do not pay for it.
import { defineService, PLUGINS, type Token } from '../../core';
import { I18N, PREFERENCES } from '../../services';
import { DOCK_STATE } from '../kit/docking';
import { NAVIGATION } from '../kit/navigation';
import type { Dock } from './dock';

export const DOCK = DOCK_STATE as Token<Dock>;

let Loaded: typeof Dock | undefined;

export async function loadDock(): Promise<void> {
  Loaded ??= (await import('./dock')).Dock;
}

export const dockService = defineService({
  token: DOCK,
  needs: { plugins: PLUGINS, preferences: PREFERENCES, navigation: NAVIGATION, i18n: I18N },
  create({ plugins, preferences, navigation, i18n }, get) {
    if (!Loaded) throw i18n.error('reason.noDock');
    return new Loaded(plugins, preferences, navigation, i18n, get);
  },
});
