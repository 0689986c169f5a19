import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../core';
import {
  Banner,
  Form,
  PathLink,
  PlainPage,
  SIGN_IN,
  SubmitButton,
  TextField,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { signUp } from './actions';
import { checkEmail, checkName, checkNewPassword } from './rules';

export default observer(function Register(): ReactNode {
  const [commands, t] = [useService(COMMANDS), useT()];
  const rules = { fullName: checkName, email: checkEmail, password: checkNewPassword };
  const form = useForm({ fullName: '', email: '', password: '' }, rules, (values) => commands.execute(signUp, values));
  return (
    <PlainPage
      title={t('auth.signUp.title')}
      about={t('auth.signUp.about')}
      footer={
        <>
          {t('auth.hasAccount')} <PathLink path={SIGN_IN}>{t('auth.signIn')}</PathLink>
        </>
      }
    >
      <Form onSubmit={form.onSubmit}>
        {form.failure && <Banner intent="error">{form.failure.message}</Banner>}
        <TextField {...form.field('fullName')} label={t('auth.name')} autoComplete="name" autoFocus />
        <TextField {...form.field('email')} label={t('auth.email')} type="email" autoComplete="username" />
        <TextField
          {...form.field('password')}
          label={t('auth.password')}
          hint={t('auth.password.hint')}
          type="password"
          autoComplete="new-password"
        />
        <SubmitButton busy={form.busy}>{t('auth.signUp')}</SubmitButton>
      </Form>
    </PlainPage>
  );
});
