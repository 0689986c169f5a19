import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CopyField, Stack, useService, useT } from '../../workbench/kit';
import { AUTOMATION } from './automation';
import styles from './automation.module.css';

const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

/** Shows just after its key or webhook was made. */
export const Secret = observer(function Secret({
  id,
  label,
  children,
}: {
  id: string;
  label: string;
  children?: ReactNode;
}): ReactNode {
  const secret = useService(AUTOMATION).secrets[id];
  const t = useT();
  return (
    secret && (
      <Stack ref={reveal} className={styles.secret} role="status">
        <CopyField label={label} value={secret} hint={t('automation.once')} />
        {children}
      </Stack>
    )
  );
});
