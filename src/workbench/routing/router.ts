import { createBrowserRouter, redirect, replace, type DataRouter, type LoaderFunctionArgs } from 'react-router';
import { CALLBACK, type Claims } from '../../contracts/access';
import { PLUGINS, type Resolve } from '../../core';
import { I18N, MESSAGES, SESSION, wantedPage } from '../../services';
import { loadDock } from '../dock/service';
import type { Route } from '../kit/contributions';
import { HOME, NAVIGATION, NOT_FOUND, ONBOARDING, SIGN_IN, type Visit } from '../kit/navigation';
import { Crashed, Screen } from '../shell/Screen';
import { carriesSignInCode, findRoute, redirectFor } from './rules';

/** The page that the user first asked for, once they can open it. Without a company, a panel has to wait for onboarding. */
function takeWantedPage(routes: readonly Route[], user: Claims | undefined): string | undefined {
  const wanted = user && wantedPage.get();
  if (!wanted) return undefined;
  const found = findRoute(routes, wanted);
  if (found && 'panel' in found.route && !user.companyId) return undefined;
  wantedPage.forget();
  return wanted;
}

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
    if (pathname === '/') return leaveFor(takeWantedPage(routes, user) ?? home);

    const found = findRoute(routes, pathname);
    if (!found) return leaveFor(pathname !== HOME ? NOT_FOUND : user ? (user.companyId ? home : ONBOARDING) : SIGN_IN);
    const refused = redirectFor(found.route, user);
    const postponed = refused === SIGN_IN || (refused === ONBOARDING && !user?.removedFrom);
    // Home and onboarding are where everyone ends up anyway, so they replace no page that was asked for.
    if (postponed && ![HOME, ONBOARDING].includes(found.route.path)) wantedPage.set(pathname + search);
    if (refused === HOME) get(MESSAGES).show('info', get(I18N).message('reason.pageNotAllowed'));
    if (refused) return leaveFor(refused);
    // A visitor who signs in from a public page returns to it.
    const { visit } = navigation;
    if (found.route.path === SIGN_IN && visit && 'visitorPage' in visit.route) wantedPage.set(visit.pathname);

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
