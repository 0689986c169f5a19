import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { CONFIG, I18N, inOwnLetters, SESSION } from '../../services';
import { Form, PlainPage, SubmitButton, useForm, useService, useT } from '../../workbench/kit';
import { NewPasswordFields } from './fields';
import { Invited } from './Invited';
import { SignInLink } from './links';
import { setPassword } from './password-actions';
import { invitationInAddress, joinPath } from './paths';
import { BLAME_PASSWORD, newPasswordRules, NO_NEW_PASSWORD } from './rules';

const PasswordForm = observer(function PasswordForm({
  invitation,
  email,
}: {
  invitation?: string;
  email?: string;
}): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm(
    NO_NEW_PASSWORD,
    newPasswordRules,
    ({ password }) => commands.execute(setPassword, { password, invitation }),
    { blame: BLAME_PASSWORD },
  );
  return (
    <Form {...form}>
      {/* For password managers, which would not know whose password this is. */}
      {email && <input hidden readOnly autoComplete="username" value={email} />}
      <NewPasswordFields field={form.field} autoFocus />
      <SubmitButton busy={form.busy}>{t('auth.setPassword')}</SubmitButton>
    </Form>
  );
});

export default observer(function SetPassword(): ReactNode {
  const { pool } = useService(SESSION);
  const { providers } = useService(CONFIG).signIn;
  const { t, message } = useService(I18N);
  const [token] = useState(invitationInAddress);
  const [challenged] = useState(pool.awaitsNewPassword);
  if (!token) {
    return (
      <PlainPage
        title={t('auth.setPassword.title')}
        about={t(challenged ? 'auth.setPassword.about' : 'session.nobodyInvited')}
        footer={<SignInLink lead={t('auth.hasAccount')} />}
      >
        <PasswordForm />
      </PlainPage>
    );
  }
  const lead = providers.length
    ? t('auth.hasAccountOrProvider', { providers: providers.join(' / ') })
    : t('auth.hasAccount');
  return (
    <Invited token={token}>
      {({ company, email }) => (
        <PlainPage
          title={t(message('auth.join.title', { company }))}
          about={t(message('auth.join.choosePassword', { email: inOwnLetters(email) }))}
          footer={<SignInLink lead={lead} path={joinPath(token)} />}
        >
          <PasswordForm invitation={token} email={email} />
        </PlainPage>
      )}
    </Invited>
  );
});
