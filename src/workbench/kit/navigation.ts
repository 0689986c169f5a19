import { z } from 'zod';
import { explain } from '../../contracts/issues';
import { validationMessages } from '../../contracts/messages';
import { defineAction, token, type Condition } from '../../core';
import { EDITOR, type Place, type Route } from './contributions';

export const HOME = '/welcomePage';
export const SIGN_IN = '/login';
export const ONBOARDING = '/onboarding';
export const NOT_FOUND = '/pages/errors/error-404';

/** One navigation to a route. Going to the same address again makes a new one. */
export interface Visit {
  route: Route;
  pathname: string;
  params: Record<string, string | undefined>;
  /** State passed by the previous page. */
  state: Record<string, unknown>;
}

export interface Navigation {
  readonly visit: Visit | undefined;
  /** The dock's arrangement on screen, or undefined on a plain page. */
  readonly arrangement: string | undefined;
  /** The places that the user may open now, in order. */
  readonly places: (Place & { path: string })[];
  canGo(path: string): boolean;
  go(path: string, options?: { replace?: boolean; state?: Record<string, unknown> }): Promise<void>;
}

export const NAVIGATION = token<Navigation>('navigation');

export const inEditor: Condition = (get) => get(NAVIGATION).arrangement === EDITOR || 'reason.notInEditor';

export const go = defineAction({
  id: 'navigation.go',
  args: z.object({ path: z.string().regex(/^\/(?![/\\])/, explain(validationMessages.localPath)) }),
  hidden: true,
  run: ({ path }, get) => get(NAVIGATION).go(path),
});
