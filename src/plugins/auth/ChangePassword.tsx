import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { useForm, useService, useT } from '../../workbench/kit';
import { CurrentPasswordField, NewPasswordFields } from './fields';
import { DialogForm } from './DialogForm';
import { changePassword } from './password-actions';
import { BLAME_PASSWORD, checkPassword, newPasswordRules, NO_NEW_PASSWORD } from './rules';

export const ChangePassword = observer(function ChangePassword({ covered }: { covered: boolean }): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm(
    { current: '', ...NO_NEW_PASSWORD },
    { current: checkPassword, ...newPasswordRules },
    ({ current, password }) => commands.execute(changePassword, { current, password }),
    { blame: { ...BLAME_PASSWORD, NotAuthorizedException: 'current' } },
  );
  return (
    <DialogForm
      form={form}
      title={t('auth.changePassword')}
      about={t('auth.changePassword.about')}
      submit={t('auth.savePassword')}
      covered={covered}
    >
      <CurrentPasswordField {...form.field('current')} />
      <NewPasswordFields field={form.field} />
    </DialogForm>
  );
});
