import { observer } from 'mobx-react-lite';
import { useEffect, useState, type ReactNode } from 'react';
import { toMessage, type Message } from '../../contracts/message';
import { COMMANDS } from '../../core';
import { Banner, NAVIGATION, PlainPage, useService, useT } from '../../workbench/kit';
import { confirm } from './actions';
import { SignInButton } from './links';

export default observer(function Confirm(): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const { username, code } = useService(NAVIGATION).visit?.params ?? {};
  const [failure, setFailure] = useState<Message>();
  useEffect(() => {
    if (username && code) commands.execute(confirm, { username, code }).catch((error) => setFailure(toMessage(error)));
  }, [commands, username, code]);
  return (
    <PlainPage title={t('auth.confirm')} about={failure ? undefined : t('auth.confirming')}>
      {failure && <Banner intent="error">{t(failure)}</Banner>}
      <SignInButton />
    </PlainPage>
  );
});
