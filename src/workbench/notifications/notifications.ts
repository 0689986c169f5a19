import { action, makeObservable, observableRef, reaction } from 'mobx';
import { z } from 'zod';
import type { EndpointResult } from '../../contracts/api/endpoint';
import { getNotifications, type Notification } from '../../contracts/api/notifications';
import type { Message } from '../../contracts/message';
import { defineAction, token, type Disposable } from '../../core';
import {
  definePreference,
  hasScope,
  type Preferences,
  type Progress,
  type Queries,
  type Query,
  type Session,
} from '../../services';

const IDLE_MS = 30_000;
const WORKING_MS = 2000;

const ids = z.array(z.string());
const marks = definePreference({
  key: 'notifications',
  schema: z.object({ seen: ids, dismissed: ids }),
  fallback: { seen: [], dismissed: [] },
});

interface Needs {
  queries: Queries;
  session: Session;
  preferences: Preferences;
  progress: Progress;
}

/** The company's finished and failed jobs, and the messages that features sent. Which of them a user has seen or dismissed is a preference of theirs. */
export class Notifications implements Disposable {
  isOpen = false;
  readonly dispose: () => void;
  private readonly query: Query<EndpointResult<typeof getNotifications>>;

  constructor(private readonly needs: Needs) {
    const { queries, session, progress } = needs;
    makeObservable(this, { isOpen: observableRef, toggle: action });
    this.query = queries.watch(getNotifications, () => (session.user?.companyId ? {} : undefined), {
      poll: (data) => (data?.working ? WORKING_MS : IDLE_MS),
    });
    // Any request that the user makes may start a job.
    this.dispose = reaction(
      () => progress.busy,
      () => void queries.invalidate(getNotifications),
      { delay: WORKING_MS, equals: () => false },
    );
  }

  get failure(): Message | undefined {
    return this.query.error;
  }

  private get all(): Notification[] {
    return this.query.data?.items ?? [];
  }

  get items(): Notification[] {
    const { dismissed } = this.needs.preferences.get(marks);
    return this.all.filter(({ id }) => !dismissed.includes(id));
  }

  get unseen(): Notification[] {
    const { seen } = this.needs.preferences.get(marks);
    return this.items.filter(({ id }) => !seen.includes(id));
  }

  async toggle(): Promise<void> {
    this.isOpen = !this.isOpen;
    if (this.isOpen) await this.query.refresh();
    else this.mark('seen', this.unseen);
  }

  dismiss(id?: string): void {
    this.mark(
      'dismissed',
      this.items.filter((item) => item.id === (id ?? item.id)),
    );
  }

  private mark(kind: 'seen' | 'dismissed', items: Notification[]): void {
    if (!items.length) return;
    const before = this.needs.preferences.get(marks);
    // Ids that the server no longer lists are dropped, so the preference stays small.
    const marked = this.all.filter((item) => before[kind].includes(item.id) || items.includes(item));
    this.needs.preferences.set(marks, { ...before, [kind]: marked.map(({ id }) => id) });
  }
}

export const NOTIFICATIONS = token<Notifications>('notifications');

export const toggleNotifications = defineAction({
  id: 'notifications.toggle',
  when: [hasScope('modelR')],
  run: (_, get) => get(NOTIFICATIONS).toggle(),
});

export const dismissNotifications = defineAction({
  id: 'notifications.dismiss',
  /** Without an id, all. */
  args: z.object({ id: z.string().optional() }),
  when: [(get) => get(NOTIFICATIONS).items.length > 0 || 'notifications.none'],
  run: ({ id }, get) => get(NOTIFICATIONS).dismiss(id),
});
