import { compareStructural, reaction, when } from 'mobx';
import { PLUGINS, type PluginSource, type Resolve } from '../../core';
import { CONFIG, I18N, MESSAGES, PREFERENCES, SESSION } from '../../services';
import { SERVER_SETTINGS } from '../../services/company-settings';
import { language } from '../builtin/appearance';
import { isEssential, pluginsOff } from '../kit/plugin-switches';
import { findRoute } from '../routing/rules';

/**
 * Applies the user's plugin switches. Outside plugins load only after sign-in, or for an address that no built-in route
 * has, so the sign-in page does not pay for them. The router awaits the result before it resolves an address.
 */
export function followUser(get: Resolve): (pathname: string) => Promise<void> {
  const plugins = get(PLUGINS);
  const session = get(SESSION);
  const preferences = get(PREFERENCES);
  const { outsidePlugins: url } = get(CONFIG);
  const { showError } = get(MESSAGES);
  let fetching: Promise<PluginSource[]> | undefined;
  let loading: Promise<void> | undefined;

  async function fetchSources(): Promise<PluginSource[]> {
    try {
      return url ? await (await import('./outside-sources')).outsideSources(url) : [];
    } catch (error) {
      plugins.report('workbench', error);
      return [];
    }
  }
  const sources = (): Promise<PluginSource[]> => (fetching ??= fetchSources());

  when(() => session.user !== undefined, sources);
  reaction(
    () => preferences.get(pluginsOff).filter((id) => !isEssential(plugins, id)),
    (ids) => void plugins.keepOff(ids),
    { equals: compareStructural },
  );

  return async (pathname) => {
    if (!session.user && (pathname === '/' || findRoute(plugins.all('routes'), pathname))) return;
    await preferences.load().catch(showError);
    // The user's language may not be this browser's, and their first page should not show in the other.
    await get(I18N).use(preferences.get(language)).catch(showError);
    await (loading ??= sources().then((all) => plugins.load(all)));
    await get(SERVER_SETTINGS).load();
  };
}
