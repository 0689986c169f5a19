import { z } from 'zod';
import { codeSchema, passwordSchema } from '../../../../contracts/access';
import { asEmail } from '../../../../contracts/email';
import { line } from '../../../../contracts/text';
import { redeemCode } from './codes';
import { rememberCaller } from './known-callers';
import { alreadyRegistered, confirmation, deliveryTo, send, sendIfAny, withMailLimit } from './mails';
import { poolMessages } from './messages';
import { defineOperation, PoolError } from './pool';
import { noteSignUp } from './recent-sign-ups';
import { checkNewPassword } from './refused-passwords';
import { accountOf, enrol, usernameSchema as Username } from './users';

/** An address that has an account gets the same reply as any other. Only its mail differs. */
export const SignUp = defineOperation(
  z.object({
    Username: asEmail(Username, poolMessages.notAnEmail),
    Password: passwordSchema,
    UserAttributes: z
      .array(z.object({ Name: z.string(), Value: line(256) }))
      .max(50)
      .nullish(),
  }),
  async (pool, { Username: email, Password: password, UserAttributes }, caller) => {
    if (!(await pool.accounts.signUpIsOpen(pool))) throw new PoolError('NotAuthorized', poolMessages.signUpClosed());
    await checkNewPassword(pool, password);
    const { sub } = await accountOf(pool, email);
    const name = UserAttributes?.find(({ Name }) => Name === 'name')?.Value ?? '';
    await withMailLimit(pool, caller, sub, async () => {
      const created = await enrol(pool, {
        email,
        name,
        password,
        confirmed: 0,
        email_verified: 0,
        temporary_until: null,
      });
      const { user } = await accountOf(pool, email);
      await noteSignUp(pool, caller, sub);
      await send(pool, caller, user!, created ? confirmation : alreadyRegistered);
    });
    return { UserConfirmed: false, UserSub: sub, ...deliveryTo(email) };
  },
);

export const ResendConfirmationCode = defineOperation(z.object({ Username }), async (pool, input, caller) => {
  const { sub, user } = await accountOf(pool, input.Username);
  // An invited user's password is not their own yet, so there is nothing to confirm.
  const waiting = user && !user.confirmed && !user.temporary_until ? user : undefined;
  const recipient = { username: input.Username, user: waiting };
  await withMailLimit(pool, caller, sub, () => sendIfAny(pool, caller, recipient, confirmation));
  return deliveryTo(input.Username);
});

export const ConfirmSignUp = defineOperation(
  z.object({ Username, ConfirmationCode: codeSchema }),
  async (pool, { Username: username, ConfirmationCode: code }, caller) => {
    const { sub, user } = await accountOf(pool, username);
    const fresh = await redeemCode(pool, caller, { sub, purpose: 'confirm', code });
    if (user?.confirmed) throw new PoolError('NotAuthorized', poolMessages.confirmedAlready());
    if (!fresh) throw new PoolError('ExpiredCode', poolMessages.expiredLink());
    await pool.database
      .updateTable('pool_users')
      .set({ confirmed: 1, email_verified: 1 })
      .where('sub', '=', sub)
      .execute();
    for (const table of ['pool_sign_ups', 'pool_failures'] as const)
      await pool.database.deleteFrom(table).where('sub', '=', sub).execute();
    await rememberCaller(pool, caller, sub);
    return {};
  },
);
