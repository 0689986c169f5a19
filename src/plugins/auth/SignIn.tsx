import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../core';
import {
  Banner,
  CommandButton,
  Form,
  PathLink,
  PlainPage,
  SubmitButton,
  TextField,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { resend, signIn } from './actions';
import { checkEmail, checkPassword } from './rules';

export default observer(function SignIn(): ReactNode {
  const [commands, t] = [useService(COMMANDS), useT()];
  const form = useForm({ email: '', password: '' }, { email: checkEmail, password: checkPassword }, (values) =>
    commands.execute(signIn, values),
  );
  return (
    <PlainPage
      title={t('auth.signIn.title')}
      about={t('auth.signIn.about')}
      footer={
        <>
          {t('auth.noAccount')} <PathLink path="/register">{t('auth.signUp')}</PathLink>
        </>
      }
    >
      <Form onSubmit={form.onSubmit}>
        {form.failure && <Banner intent="error">{form.failure.message}</Banner>}
        {form.failure?.name === 'UserNotConfirmedException' && (
          <CommandButton command={resend} args={{ email: form.values.email }} />
        )}
        <TextField {...form.field('email')} label={t('auth.email')} type="email" autoComplete="username" autoFocus />
        <TextField
          {...form.field('password')}
          label={t('auth.password')}
          type="password"
          autoComplete="current-password"
        />
        <SubmitButton busy={form.busy}>{t('auth.signIn')}</SubmitButton>
      </Form>
    </PlainPage>
  );
});
