import { createBrowserRouter, redirect, replace, type DataRouter, type LoaderFunctionArgs } from 'react-router';
import { CALLBACK } from '../../contracts/access';
import { PLUGINS, type Resolve } from '../../core';
import { SESSION } from '../../services';
import { loadDock } from '../dock/service';
import { HOME, NAVIGATION, NOT_FOUND, ONBOARDING, SIGN_IN, type Visit } from '../kit/navigation';
import { Crashed, Screen } from '../shell/Screen';
import { carriesSignInCode, findRoute, redirectFor } from './rules';

/** The address that a signed-out user asked for. */
const WANTED = 'plinth.wanted';

/** The router has one route. Which plugin's route it stands for is decided on each visit, so plugins can come and go. */
export function createRouter(get: Resolve, prepare: (pathname: string) => Promise<void>): DataRouter {
  async function loader({ request }: LoaderFunctionArgs): Promise<Response | Pick<Visit, 'route' | 'params'>> {
    const { pathname, search } = new URL(request.url);
    await prepare(pathname);
    const routes = get(PLUGINS).all('routes');
    const navigation = get(NAVIGATION);
    const { user } = get(SESSION);
    // Replace an address that is already in the history, or Back would redirect again.
    const leaveFor = location.pathname === pathname ? replace : redirect;
    // Without the welcome plugin, home is the first place in the menu.
    const home = user?.companyId && !findRoute(routes, HOME) ? (navigation.places[0]?.path ?? NOT_FOUND) : HOME;
    if (!user && carriesSignInCode(pathname, search) && findRoute(routes, CALLBACK)) return leaveFor(CALLBACK + search);
    if (pathname === '/') return leaveFor(home);

    const found = findRoute(routes, pathname);
    if (!found) return leaveFor(pathname !== HOME ? NOT_FOUND : user ? (user.companyId ? home : ONBOARDING) : SIGN_IN);
    const refused = redirectFor(found.route, user);
    if (refused === SIGN_IN) sessionStorage.setItem(WANTED, pathname + search);
    if (refused === '/') {
      const wanted = sessionStorage.getItem(WANTED);
      sessionStorage.removeItem(WANTED);
      return leaveFor(wanted ?? '/');
    }
    if (refused) return leaveFor(refused);

    if ('panel' in found.route && user?.companyId) await loadDock();
    try {
      const elsewhere = await found.route.enter?.(found.params, get);
      return elsewhere ? leaveFor(elsewhere) : found;
    } catch (error) {
      get(PLUGINS).report(get(PLUGINS).ownerOf('routes', found.route), error);
      return found;
    }
  }

  return createBrowserRouter([
    {
      id: 'screen',
      path: '*',
      loader,
      shouldRevalidate: () => true,
      Component: Screen,
      ErrorBoundary: Crashed,
      HydrateFallback: () => null,
    },
  ]);
}
