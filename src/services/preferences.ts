import { observable, runInAction } from 'mobx';
import type { z } from 'zod';
import { getPreferences, setPreference } from '../contracts/api/account';
import { token } from '../core';
import type { Api } from './api';
import type { Messages } from './messages';
import type { Session } from './session';

export interface Preference<T> {
  key: string;
  schema: z.ZodType<T>;
  fallback: NoInfer<T>;
  /** Kept in this browser too, so that it holds before sign-in. */
  onDevice?: boolean;
}

export function definePreference<T>(preference: Preference<T>): Preference<T> {
  return preference;
}

const deviceKey = (key: string): string => `plinth.${key}`;

function readDevice(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(deviceKey(key)) ?? '');
  } catch {
    return undefined;
  }
}

/** A user's own settings, kept on the server so that they follow the user to another browser. */
export class Preferences {
  private readonly values = observable.map<string, unknown>({}, { deep: false });
  /** The keys being sent. One request a key at a time, so that an older value never lands last. */
  private readonly sending = new Set<string>();
  private loadedFor?: string;

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly messages: Messages,
  ) {}

  /** Fetches the signed-in user's preferences, once. Until that has worked none is sent, so none is overwritten. */
  async load(): Promise<void> {
    const sub = this.session.user?.sub;
    if (!sub || sub === this.loadedFor) return;
    const stored = await this.api.call(getPreferences, {});
    runInAction(() => this.values.merge(stored));
    this.loadedFor = sub;
  }

  get<T>({ key, schema, fallback, onDevice }: Preference<T>): T {
    const stored = schema.safeParse(this.values.get(key) ?? (onDevice ? readDevice(key) : undefined));
    return stored.success ? stored.data : fallback;
  }

  set<T>({ key, onDevice }: Preference<T>, value: T): void {
    if (JSON.stringify(value) === JSON.stringify(this.values.get(key))) return;
    runInAction(() => this.values.set(key, value));
    if (onDevice) localStorage.setItem(deviceKey(key), JSON.stringify(value));
    if (this.session.user && this.loadedFor && !this.sending.has(key)) this.send(key).catch(this.messages.showError);
  }

  private async send(key: string): Promise<void> {
    this.sending.add(key);
    try {
      for (let value: unknown; value !== this.values.get(key);) {
        value = this.values.get(key);
        await this.api.call(setPreference, { params: { key }, body: { value } }, { background: true });
      }
    } finally {
      this.sending.delete(key);
    }
  }
}

export const PREFERENCES = token<Preferences>('preferences');
