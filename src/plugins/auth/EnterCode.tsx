import { observer } from 'mobx-react-lite';
import { useEffect, useState, type ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { CONFIG } from '../../services';
import {
  Banner,
  CommandButton,
  Form,
  NAVIGATION,
  PathLink,
  PlainPage,
  SubmitButton,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { CodeField, NewPasswordFields } from './fields';
import { recover, sendCode } from './password-actions';
import { ENTER_EMAIL } from './paths';
import { BLAME_CODE, BLAME_PASSWORD, checkCode, newPasswordRules, NO_NEW_PASSWORD } from './rules';

const CodePage = observer(function CodePage({ email }: { email: string }): ReactNode {
  const commands = useService(COMMANDS);
  const { mail, signIn } = useService(CONFIG);
  const t = useT();
  const form = useForm(
    { code: '', ...NO_NEW_PASSWORD },
    { code: checkCode, ...newPasswordRules },
    ({ code, password }) => commands.execute(recover, { email, code, password }),
    { blame: { ...BLAME_CODE, ...BLAME_PASSWORD } },
  );
  return (
    <PlainPage
      title={t('auth.enterCode')}
      about={t('auth.enterCode.about', { email })}
      footer={<PathLink path={ENTER_EMAIL}>{t('auth.otherAddress')}</PathLink>}
    >
      {signIn.embedded && mail === 'outbox' && <Banner intent="info">{t('auth.enterCode.outbox')}</Banner>}
      <Form {...form}>
        <CodeField {...form.field('code')} />
        <NewPasswordFields field={form.field} />
        <SubmitButton busy={form.busy}>{t('auth.recover')}</SubmitButton>
      </Form>
      <CommandButton command={sendCode} args={{ email }} appearance="subtle" />
    </PlainPage>
  );
});

export default observer(function EnterCode(): ReactNode {
  const navigation = useService(NAVIGATION);
  // Read once, because `visit` already describes the next page while this one is closing.
  const [email] = useState(navigation.visit?.state.email);
  useEffect(() => {
    if (!email) void navigation.go(ENTER_EMAIL, { replace: true });
  }, [navigation, email]);
  return typeof email === 'string' && <CodePage email={email} />;
});
