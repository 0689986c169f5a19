import { Spinner } from '@fluentui/react-components';
import {
  CheckmarkCircleFilled,
  DismissCircleFilled,
  SubtractCircleRegular,
  WarningFilled,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Verdict } from './contract';
import { CommandButton, List, ManualLink, useRun, useService, useT } from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { check, closeCheck } from './actions';
import { INTEGRATION } from './integration';
import styles from './integration.module.css';

const ICONS = {
  passed: CheckmarkCircleFilled,
  warning: WarningFilled,
  failed: DismissCircleFilled,
  skipped: SubtractCircleRegular,
};

const VerdictRow = observer(function VerdictRow({ check: name, state, detail }: Verdict): ReactNode {
  const t = useT();
  const Icon = ICONS[state];
  const isFault = state === 'failed' || state === 'warning';
  return (
    <li data-check={name} data-state={state}>
      <Icon role="img" aria-hidden={false} aria-label={t(`setUp.state.${state}`)} />
      <div>
        <strong>{t(`setUp.${name}`)}</strong>
        {(isFault || name === 'mail') && (
          <p>
            {t(`setUp.${name}.${state}`)} {detail && <code dir="ltr">{detail}</code>}
          </p>
        )}
      </div>
    </li>
  );
});

export default observer(function SetUpDialog(): ReactNode {
  const { setUp } = useService(INTEGRATION).state;
  const run = useRun();
  const t = useT();
  if (!setUp) return null;
  const actions = (
    <>
      <CommandButton command={closeCheck} />
      <CommandButton command={check} label={t('setUp.again')} appearance="primary" />
    </>
  );
  return (
    <Modal title={t('integration.checkSetUp')} onClose={() => run(closeCheck)} actions={actions}>
      {setUp === 'running' ? (
        <Spinner size="small" label={t('setUp.running')} />
      ) : (
        <>
          <p className={styles.quiet}>
            {t('setUp.about')} <bdi>{setUp.address}</bdi> ·{' '}
            <ManualLink page="operating#checking-the-set-up">{t('setUp.manual')}</ManualLink>
          </p>
          <List gap="M" className={styles.verdicts}>
            {setUp.verdicts.map((verdict) => (
              <VerdictRow key={verdict.check} {...verdict} />
            ))}
          </List>
        </>
      )}
    </Modal>
  );
});
