import { StopFilled } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CommandButton, useService, useT } from '../../workbench/kit';
import { stop } from './actions';
import { EditDialog } from './EditDialog';
import { EDITING } from './editing';
import styles from './macros.module.css';
import { RECORDER } from './recorder';

export default observer(function Status(): ReactNode {
  const { recording, steps } = useService(RECORDER);
  const { edited } = useService(EDITING);
  const t = useT();
  return (
    <>
      {recording && (
        <>
          <span className={styles.recording} role="status">
            {t('macros.recording', { count: steps.length })}
          </span>
          <CommandButton command={stop} icon={StopFilled} iconOnly size="small" appearance="transparent" />
        </>
      )}
      {edited && <EditDialog {...edited} />}
    </>
  );
});
