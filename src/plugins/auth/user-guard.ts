import { reaction } from 'mobx';
import { defineService, token, type Disposable } from '../../core';
import { OPEN_MODEL, SESSION } from '../../services';

/** When a session expires, the page keeps its edits for the same user. Anyone else who signs in gets a fresh page. */
export const userGuard = defineService({
  token: token<Disposable>('auth.user-guard'),
  needs: { session: SESSION, model: OPEN_MODEL },
  eager: true,
  create({ session, model }) {
    let owner: string | undefined;
    const check = (sub: string | undefined): void => {
      if (!sub || (owner ??= sub) === sub) return;
      model.close();
      location.replace('/');
    };
    return { dispose: reaction(() => session.user?.sub, check, { fireImmediately: true }) };
  },
});
