import { reaction } from 'mobx';
import type { Claims } from '../../contracts/access';
import { defineService, token, type Disposable } from '../../core';
import { OPEN_MODEL, SESSION } from '../../services';

/** When a session expires, the page keeps its edits for the same user. Another user or company gets a fresh page. */
export const userGuard = defineService({
  token: token<Disposable>('auth.user-guard'),
  needs: { session: SESSION, model: OPEN_MODEL },
  eager: true,
  create({ session, model }) {
    let owner: string | undefined;
    let company: string | undefined;
    const check = (user: Claims | undefined): void => {
      if (!user) return;
      owner ??= user.sub;
      company ??= user.companyId;
      if (user.sub === owner && (user.companyId ?? company) === company) return;
      model.close();
      location.replace('/');
    };
    return { dispose: reaction(() => session.user, check, { fireImmediately: true }) };
  },
});
