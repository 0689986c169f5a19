import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { NAVIGATION, PlainPage, useService, useT } from '../../workbench/kit';
import { signOut } from './actions';

export default observer(function SignOut(): ReactNode {
  const commands = useService(COMMANDS);
  const navigation = useService(NAVIGATION);
  // Either the user is signed out already, or chose to stay with unsaved edits.
  useEffect(
    () => void commands.execute(signOut).catch(() => navigation.go('/', { replace: true })),
    [commands, navigation],
  );
  return <PlainPage title={useT()('auth.signingOut')} />;
});
