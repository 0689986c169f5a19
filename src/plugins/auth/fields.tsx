import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CONFIG } from '../../services';
import { TextField, useService, useT, type FieldState } from '../../workbench/kit';

export const EmailField = observer(function EmailField(props: FieldState & { autoFocus?: boolean }): ReactNode {
  return <TextField {...props} label={useT()('auth.email')} type="email" autoComplete="username" dir="ltr" />;
});

export const CodeField = observer(function CodeField(props: FieldState): ReactNode {
  return (
    <TextField {...props} label={useT()('auth.code')} inputMode="numeric" autoComplete="one-time-code" autoFocus />
  );
});

export const CurrentPasswordField = observer(function CurrentPasswordField(props: FieldState): ReactNode {
  const { providers } = useService(CONFIG).signIn;
  const t = useT();
  return (
    <TextField
      {...props}
      label={t('auth.currentPassword')}
      hint={providers.length ? t('auth.currentPassword.none') : undefined}
      type="password"
      autoComplete="current-password"
      autoFocus
    />
  );
});

interface NewPasswordProps {
  field(name: 'password' | 'again'): FieldState;
  autoFocus?: boolean;
}

export const NewPasswordFields = observer(function NewPasswordFields({
  field,
  autoFocus,
}: NewPasswordProps): ReactNode {
  const t = useT();
  const secret = { type: 'password', autoComplete: 'new-password' } as const;
  return (
    <>
      <TextField
        {...field('password')}
        {...secret}
        label={t('auth.newPassword')}
        hint={t('auth.password.hint')}
        autoFocus={autoFocus}
      />
      <TextField {...field('again')} {...secret} label={t('auth.newPassword.again')} />
    </>
  );
});
