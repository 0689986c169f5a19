import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { CONFIG } from '../../services';
import {
  Banner,
  CommandButton,
  Form,
  NAVIGATION,
  PlainPage,
  SubmitButton,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { confirm, resend } from './actions';
import { CodeField } from './fields';
import { BLAME_CODE, checkCode } from './rules';
import { SignInButton } from './links';

/** A Cognito pool's own mail holds a code, where Plinth's holds a link. */
const CodeForm = observer(function CodeForm({ username }: { username: string }): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm({ code: '' }, { code: checkCode }, ({ code }) => commands.execute(confirm, { username, code }), {
    blame: BLAME_CODE,
  });
  return (
    <Form {...form}>
      <CodeField {...form.field('code')} />
      <SubmitButton busy={form.busy}>{t('auth.confirm')}</SubmitButton>
    </Form>
  );
});

export default observer(function CheckMail(): ReactNode {
  const { mail, signIn } = useService(CONFIG);
  const t = useT();
  const email = useService(NAVIGATION).visit?.state.email;
  const asksForCode = !signIn.embedded && typeof email === 'string';
  return (
    <PlainPage title={t('auth.checkMail.title')} about={t('auth.checkMail')}>
      {signIn.embedded && mail === 'outbox' && <Banner intent="info">{t('auth.checkMail.outbox')}</Banner>}
      {asksForCode && <CodeForm username={email} />}
      <SignInButton secondary={asksForCode} />
      {typeof email === 'string' && <CommandButton command={resend} args={{ email }} appearance="subtle" />}
    </PlainPage>
  );
});
