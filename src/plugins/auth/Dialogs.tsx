import { Dialog, DialogSurface } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { SESSION } from '../../services';
import { useService } from '../../workbench/kit';
import { ACCOUNT_DIALOG } from './account-dialog';
import styles from './auth.module.css';
import { ChangePassword } from './ChangePassword';
import { AskForCode, TwoStepPassword, TwoStepScan } from './TwoStep';

/** One dialog holds each form in turn. */
export default observer(function Dialogs(): ReactNode {
  const { user, pool } = useService(SESSION);
  const dialog = useService(ACCOUNT_DIALOG);
  const { question } = pool.codePrompt;
  const { view } = dialog;
  const covered = question !== undefined;

  function form(): ReactNode {
    if (!user || !view) return null;
    if (view.is === 'password') return <ChangePassword covered={covered} />;
    if (view.is === 'scanning') return <TwoStepScan secret={view.secret} email={user.email} />;
    return <TwoStepPassword on={view.on} covered={covered} />;
  }

  const shown = form();
  if (!shown && !question) return null;
  return (
    <Dialog open onOpenChange={() => (question ? question.cancel() : dialog.show(undefined))}>
      <DialogSurface className={styles.dialog}>
        {shown}
        {question && <AskForCode />}
      </DialogSurface>
    </Dialog>
  );
});
