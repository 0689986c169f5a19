import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CommandButton, go, SIGN_IN, useT } from '../../workbench/kit';

export const SignInButton = observer(function SignInButton(): ReactNode {
  return (
    <CommandButton
      command={go}
      args={{ path: SIGN_IN }}
      label={useT()('auth.signIn')}
      appearance="primary"
      size="large"
    />
  );
});
