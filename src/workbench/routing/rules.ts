import { matchRoutes } from 'react-router';
import { scopesOf, type Claims } from '../../contracts/access';
import type { Route } from '../kit/contributions';
import { HOME, ONBOARDING, SIGN_IN, type Visit } from '../kit/navigation';

export function findRoute(routes: readonly Route[], pathname: string): Pick<Visit, 'route' | 'params'> | undefined {
  const match = matchRoutes(
    routes.map((route) => ({ path: route.path, handle: route })),
    pathname,
  )?.[0];
  return match && { route: match.route.handle, params: match.params };
}

/** Where a user who may not open a route goes instead; undefined when they may. */
export function redirectFor(route: Route, user: Claims | undefined): string | undefined {
  const { access } = route;
  if (access === 'public') return undefined;
  if (access === 'guest') return user && '/';
  if (!user) return SIGN_IN;
  // A route with a panel needs a company.
  if (!user.companyId && 'panel' in route) return ONBOARDING;
  const held = scopesOf(user.role[0]);
  return !access.length || access.some((scope) => held.includes(scope)) ? undefined : HOME;
}

/** A provider may return to any address. A shorter code, or one on a billing page, is not a provider's. */
export function carriesSignInCode(pathname: string, search: string): boolean {
  const code = new URLSearchParams(search).get('code') ?? '';
  return code.length > 6 && !/^\/(callback|billing|billingStatus)\/?$/i.test(pathname);
}
