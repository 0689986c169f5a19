import type { ReactNode } from 'react';
import styles from './hint.module.css';

/** Help text under a control. */
export function Hint({ children }: { children: ReactNode }): ReactNode {
  return <p className={styles.hint}>{children}</p>;
}
