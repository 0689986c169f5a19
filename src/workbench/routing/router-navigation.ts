import { computed, makeObservable, observableRef, reaction, runInAction, when } from 'mobx';
import type { DataRouter, RouterState } from 'react-router';
import { PLUGINS, type Resolve } from '../../core';
import { SESSION } from '../../services';
import { byOrder, PORTAL } from '../kit/contributions';
import type { Navigation, Visit } from '../kit/navigation';
import { findRoute, redirectFor } from './rules';

/** The router's state as observables, for commands and for components alike. */
export class RouterNavigation implements Navigation {
  visit: Visit | undefined = undefined;
  private router?: DataRouter;
  private resolved: unknown;

  constructor(private readonly get: Resolve) {
    makeObservable(this, { visit: observableRef, arrangement: computed });
  }

  get arrangement(): string | undefined {
    const route = this.visit?.route;
    return route && 'panel' in route ? (route.arrangement ?? PORTAL) : undefined;
  }

  get places(): Navigation['places'] {
    const places = this.get(PLUGINS).all('places').toSorted(byOrder);
    return places.flatMap((place) => {
      const path = typeof place.path === 'string' ? place.path : place.path(this.get);
      return path && this.canGo(path) ? [{ ...place, path }] : [];
    });
  }

  canGo(path: string): boolean {
    const found = findRoute(this.get(PLUGINS).all('routes'), path);
    return found !== undefined && !redirectFor(found.route, this.get(SESSION).user);
  }

  async go(...[path, options]: Parameters<Navigation['go']>): Promise<void> {
    await this.router?.navigate(path, { replace: path === this.visit?.pathname, ...options });
  }

  /** Resolves once the first route is known. */
  async follow(router: DataRouter): Promise<void> {
    this.router = router;
    router.subscribe((state) => this.adopt(state));
    this.adopt(router.state);
    // A session that starts, ends or changes its role may have to leave the page that it is on.
    reaction(
      () => this.visit && !this.canGo(this.visit.pathname),
      (barred) => barred && void this.go(this.visit!.pathname + location.search, { replace: true }),
    );
    await when(() => this.visit !== undefined);
  }

  private adopt({ loaderData, location: { pathname, state } }: RouterState): void {
    const found = loaderData.screen as Pick<Visit, 'route' | 'params'> | undefined;
    if (!found || found === this.resolved) return;
    this.resolved = found;
    runInAction(() => (this.visit = { ...found, pathname, state: (state as Visit['state'] | null) ?? {} }));
  }
}
