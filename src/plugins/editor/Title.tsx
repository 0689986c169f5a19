import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { OPEN_MODEL } from '../../services';
import { Row, StatusBadge, useService } from '../../workbench/kit';
import styles from './editor.module.css';

export default observer(function Title(): ReactNode {
  const { name, record } = useService(OPEN_MODEL);
  if (!record) return null;
  return (
    <Row gap="MNudge" className={styles.title}>
      <h1 dir="auto">{name}</h1>
      <StatusBadge status={record.status} />
    </Row>
  );
});
