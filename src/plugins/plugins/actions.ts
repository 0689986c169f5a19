import { when } from 'mobx';
import { z } from 'zod';
import { defineAction, PLUGINS, type Choice, type Resolve } from '../../core';
import { I18N, PREFERENCES, signedIn } from '../../services';
import { NAVIGATION } from '../../workbench/kit';
import { isEssential, pluginsOff } from '../../workbench/kit/plugin-switches';
import { titleOf } from './texts';

export const PATH = '/plugins';

const args = z.object({ plugin: z.string() });

const choicesThatAre =
  (off: boolean) =>
  (get: Resolve): Choice[] =>
    get(PLUGINS)
      .known.filter(({ id }) => !isEssential(get(PLUGINS), id) && (get(PLUGINS).stateOf(id) === 'off') === off)
      .map((known) => ({ value: known.id, label: titleOf(known, get(I18N)) }));

/** Resolves with the plugin's state once it has finished loading. */
async function switchTo(on: boolean, plugin: string, get: Resolve): Promise<string> {
  const plugins = get(PLUGINS);
  const preferences = get(PREFERENCES);
  const navigation = get(NAVIGATION);
  const i18n = get(I18N);
  if (!plugins.known.some(({ id }) => id === plugin)) throw i18n.error('plugins.unknown', { plugin });
  if (!on && isEssential(get(PLUGINS), plugin)) throw i18n.error('plugins.essential');
  const others = preferences.get(pluginsOff).filter((id) => id !== plugin);
  const shown = navigation.visit?.pathname;
  preferences.set(pluginsOff, on ? others : [...others, plugin]);
  // The page on screen may have gone with the plugin.
  if (shown && !navigation.canGo(shown)) await navigation.go(PATH, { replace: true });
  await when(() => plugins.stateOf(plugin) !== 'loading');
  return plugins.stateOf(plugin);
}

export const switchOn = defineAction({
  id: 'plugins.switchOn',
  args,
  when: [signedIn],
  choices: { plugin: choicesThatAre(true) },
  run: ({ plugin }, get) => switchTo(true, plugin, get),
});

export const switchOff = defineAction({
  id: 'plugins.switchOff',
  args,
  when: [signedIn],
  choices: { plugin: choicesThatAre(false) },
  run: ({ plugin }, get) => switchTo(false, plugin, get),
});
