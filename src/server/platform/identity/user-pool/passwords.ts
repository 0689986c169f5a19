import { z } from 'zod';
import { codeSchema, passwordSchema } from '../../../../contracts/access';
import { redeemCode } from './codes';
import { recordTry } from './guesses';
import { rememberCaller } from './known-callers';
import { deliveryTo, recovery, sendIfAny, withMailLimit } from './mails';
import { poolMessages } from './messages';
import { defineOperation, PoolError } from './pool';
import { checkNewPassword } from './refused-passwords';
import { holderOf, withAccessToken } from './tokens';
import { accountOf, hasPassword, setPassword, usernameSchema as Username } from './users';

export const ForgotPassword = defineOperation(z.object({ Username }), async (pool, input, caller) => {
  const { sub, user } = await accountOf(pool, input.Username);
  await withMailLimit(pool, caller, sub, () => sendIfAny(pool, caller, { username: input.Username, user }, recovery));
  return deliveryTo(input.Username);
});

export const ConfirmForgotPassword = defineOperation(
  z.object({ Username, ConfirmationCode: codeSchema, Password: passwordSchema }),
  async (pool, { Username: username, ConfirmationCode: code, Password }, caller) => {
    await checkNewPassword(pool, Password);
    const { sub, user } = await accountOf(pool, username);
    const fresh = await redeemCode(pool, caller, { sub, purpose: 'recover', code });
    if (!fresh || !user) throw new PoolError('ExpiredCode', poolMessages.expiredCode());
    await setPassword(pool, user, Password, { proved: true });
    await rememberCaller(pool, caller, sub);
    return {};
  },
);

export const ChangePassword = defineOperation(
  withAccessToken.extend({ PreviousPassword: passwordSchema, ProposedPassword: passwordSchema }),
  async (pool, { AccessToken, PreviousPassword, ProposedPassword }, caller) => {
    const user = await holderOf(pool, AccessToken);
    await checkNewPassword(pool, ProposedPassword);
    const right = hasPassword(pool, user, PreviousPassword);
    await recordTry(pool, caller, user.sub, right);
    if (!right) throw new PoolError('NotAuthorized', poolMessages.wrongCurrentPassword());
    await setPassword(pool, user, ProposedPassword);
    await rememberCaller(pool, caller, user.sub);
    return {};
  },
);
