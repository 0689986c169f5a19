import type { ReactNode } from 'react';
import { Row } from '../../workbench/kit';
import styles from './account.module.css';

/** A card's buttons, at the end of the line, after an optional note. */
export function ButtonRow({ note, children }: { note?: string; children: ReactNode }): ReactNode {
  return (
    <Row wrap justify="end" gap={['S', 'L']}>
      {note && <p className={styles.note}>{note}</p>}
      {children}
    </Row>
  );
}
