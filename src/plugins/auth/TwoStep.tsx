import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { CopyField, QrCode, useForm, useService, useT } from '../../workbench/kit';
import styles from './auth.module.css';
import { CodeField, CurrentPasswordField } from './fields';
import { DialogForm } from './DialogForm';
import { BLAME_CODE, checkCode, checkPassword } from './rules';
import { answerCode, startTwoStep, turnOffTwoStep, turnOnTwoStep } from './two-step';

export const TwoStepPassword = observer(function TwoStepPassword({
  on,
  covered,
}: {
  on: boolean;
  covered: boolean;
}): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm(
    { password: '' },
    { password: checkPassword },
    (values) => commands.execute(on ? turnOffTwoStep : startTwoStep, values),
    { blame: { NotAuthorizedException: 'password' } },
  );
  return (
    <DialogForm
      form={form}
      title={t('auth.twoStep')}
      about={t(on ? 'auth.twoStep.on' : 'auth.twoStep.off')}
      submit={t(on ? 'auth.turnOffTwoStep' : 'auth.next')}
      covered={covered}
    >
      <CurrentPasswordField {...form.field('password')} />
    </DialogForm>
  );
});

export const TwoStepScan = observer(function TwoStepScan({
  secret,
  email,
}: {
  secret: string;
  email: string;
}): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm({ code: '' }, { code: checkCode }, (values) => commands.execute(turnOnTwoStep, values), {
    blame: BLAME_CODE,
  });
  const address = `otpauth://totp/Plinth:${encodeURIComponent(email)}?secret=${secret}&issuer=Plinth`;
  return (
    <DialogForm form={form} title={t('auth.twoStep')} about={t('auth.twoStep.scan')} submit={t('auth.turnOnTwoStep')}>
      <div className={styles.scan}>
        <QrCode text={address} label={t('auth.twoStep.qr')} />
      </div>
      <CopyField label={t('auth.twoStep.key')} value={secret} hint={t('auth.twoStep.keep')} />
      <CodeField {...form.field('code')} />
    </DialogForm>
  );
});

export const AskForCode = observer(function AskForCode(): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm({ code: '' }, { code: checkCode }, (values) => commands.execute(answerCode, values), {
    blame: BLAME_CODE,
  });
  return (
    <DialogForm
      form={form}
      title={t('auth.twoStep.ask')}
      about={t('auth.twoStep.ask.about')}
      submit={t('auth.answerCode')}
    >
      <CodeField {...form.field('code')} />
    </DialogForm>
  );
});
