import { computed, makeObservable, observableRef, runInAction } from 'mobx';
import { z } from 'zod';
import { getPreferences, setPreference } from '../../contracts/api/account';
import { toMessage, type Message } from '../../contracts/message';
import { token, type Commands, type Disposable, type Keymap } from '../../core';
import { definePreference, type Api, type Preferences } from '../../services';
import { applyChanges, NO_CHANGES, readChanges, ruleOf, type Changes, type Rule } from './changes';
import { keymapMessages } from './messages';

const STORED = definePreference({ key: 'keymap', schema: z.unknown(), fallback: undefined });

interface Needs {
  api: Api;
  preferences: Preferences;
  keymap: Keymap;
  commands: Commands;
}

/** The user's changes to the keys, which are kept among their preferences. */
export class UserKeys implements Disposable {
  /** The last value that was saved. It overrides the preferences that were fetched at start-up. */
  private written: Changes | undefined = undefined;
  private writing: Promise<unknown> = Promise.resolve();
  private readonly customised: Disposable;

  constructor(private readonly needs: Needs) {
    makeObservable<UserKeys, 'written'>(this, { written: observableRef, state: computed });
    this.customised = needs.keymap.customise((defaults) =>
      applyChanges(this.state.changes, defaults, (id) => needs.commands.find(id)),
    );
  }

  /** An unreadable stored keymap is ignored, and not overwritten. */
  get state(): { changes: Changes; fault?: Message } {
    try {
      return { changes: this.written ?? this.read(this.needs.preferences.get(STORED)) };
    } catch (error) {
      return { changes: NO_CHANGES, fault: toMessage(error) };
    }
  }

  /** Starts from what the server has now, so that a change made in another tab is not lost. */
  change(change: (changes: Changes, defaults: Rule[]) => Changes): Promise<void> {
    const { api, keymap } = this.needs;
    return this.write(async () =>
      change(this.read((await api.call(getPreferences, {}))[STORED.key]), keymap.defaults.map(ruleOf)),
    );
  }

  replace(changes: Changes): Promise<void> {
    return this.write(async () => changes);
  }

  dispose(): void {
    this.customised.dispose();
  }

  private read(stored: unknown): Changes {
    return stored ? readChanges(stored, this.needs.keymap.apple, keymapMessages.stored()) : NO_CHANGES;
  }

  private write(make: () => Promise<Changes>): Promise<void> {
    const done = this.writing.then(async () => {
      const value = readChanges(await make(), this.needs.keymap.apple, keymapMessages.changed());
      await this.needs.api.call(setPreference, { params: { key: STORED.key }, body: { value } });
      runInAction(() => (this.written = value));
    });
    this.writing = done.catch(() => undefined);
    return done;
  }
}

export const USER_KEYS = token<UserKeys>('keymap.user');
