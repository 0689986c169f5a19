import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CONFIG } from '../../services';
import { Banner, CommandButton, NAVIGATION, PlainPage, useService, useT } from '../../workbench/kit';
import { resend } from './actions';
import { SignInButton } from './SignInButton';

export default observer(function CheckMail(): ReactNode {
  const [{ mail }, t] = [useService(CONFIG), useT()];
  const email = useService(NAVIGATION).visit?.state.email;
  return (
    <PlainPage title={t('auth.checkMail.title')} about={t('auth.checkMail')}>
      {mail === 'outbox' && <Banner intent="info">{t('auth.checkMail.outbox')}</Banner>}
      <SignInButton />
      {typeof email === 'string' && <CommandButton command={resend} args={{ email }} appearance="subtle" />}
    </PlainPage>
  );
});
