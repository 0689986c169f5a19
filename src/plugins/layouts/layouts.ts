import { action, makeObservable, observableRef } from 'mobx';
import { listLayouts, type NamedLayout } from './contract';
import { stacksOf, type Layout } from '../../contracts/layout';
import { token } from '../../core';
import type { Queries, Query, Session, Translator } from '../../services';
import type { DockState } from '../../workbench/kit';
import { SHIPPED } from './shipped';

export interface ListedLayout extends NamedLayout {
  shipped?: boolean;
}

/** The layouts that ship, the user's own and those that colleagues share. */
export class Layouts {
  /** Polled while it is shown, which the switcher in the status bar always does. */
  readonly query: Query<{ items: NamedLayout[] }>;
  managing = false;

  constructor(
    queries: Queries,
    private readonly session: Session,
    private readonly i18n: Translator,
    private readonly dock: DockState,
  ) {
    this.query = queries.watch(listLayouts, () =>
      session.user?.companyId ? { params: { companyId: session.companyId } } : undefined,
    );
    makeObservable(this, { managing: observableRef, manage: action });
  }

  /** The built-in layouts are listed even while the server does not answer. */
  get all(): ListedLayout[] {
    const shipped = Object.entries(SHIPPED).map(([id, make]) => ({
      id,
      name: this.i18n.t(`layouts.shipped.${id}`),
      layout: make(this.dock),
      shipped: true,
      shared: false,
      mine: false,
      author: '',
    }));
    return [...shipped, ...(this.query.data?.items ?? []).toSorted((a, b) => Number(b.mine) - Number(a.mine))];
  }

  mayChange({ mine, shared }: NamedLayout): boolean {
    return mine || (shared && this.session.has('companyW'));
  }

  /** The layout that groups its panels like those on screen, ignoring sizes. */
  shown(lastOpened: string): ListedLayout | undefined {
    const { layout, panels } = this.dock;
    const grouping = (root: Layout): string =>
      stacksOf(root)
        .map((stack) =>
          stack.panels
            .filter((id) => panels.some((panel) => panel.id === id))
            .toSorted()
            .join(),
        )
        .filter(Boolean)
        .join(' ');
    const alike = this.all.filter((each) => grouping(each.layout.root) === grouping(layout));
    return alike.find(({ id }) => id === lastOpened) ?? alike[0];
  }

  manage(managing: boolean): void {
    this.managing = managing;
  }
}

export const LAYOUTS = token<Layouts>('layouts');
