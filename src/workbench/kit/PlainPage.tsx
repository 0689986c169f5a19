import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { useT } from './hooks';
import { LanguageMenu } from './LanguageMenu';
import styles from './plain-page.module.css';
import { Row, Stack } from './stacks';

interface Props {
  title: string;
  about?: ReactNode;
  /** Above the title, such as the steps of a wizard. */
  lead?: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** The frame of a page outside the dock. */
export const PlainPage = observer(function PlainPage({ title, about, lead, footer, children }: Props): ReactNode {
  const t = useT();
  return (
    <div className={styles.frame}>
      <main>
        <Row gap="MNudge" className={styles.brand}>
          <img src="/icon.svg" width={32} height={32} alt="" />
          Plinth
          <LanguageMenu />
        </Row>
        <Stack gap="XXL" className={styles.content}>
          {lead}
          <header>
            <h1>{title}</h1>
            {about && <p>{about}</p>}
          </header>
          {children}
          {footer && <footer>{footer}</footer>}
        </Stack>
      </main>
      <aside>
        <img src="/sdk/sample.webp" width={900} height={900} alt="" />
        <p>{t('common.tagline')}</p>
      </aside>
    </div>
  );
});
