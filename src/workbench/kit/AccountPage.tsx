import { observer } from 'mobx-react-lite';
import type { ComponentProps, ReactNode } from 'react';
import styles from './account-page.module.css';
import { useLink } from './buttons';
import { useService, useT } from './hooks';
import { Page } from './layout';
import { NAVIGATION } from './navigation';
import { Stack } from './stacks';

interface Props extends Omit<ComponentProps<typeof Page>, 'wide'> {
  /** The page's own path. The current location cannot give it, since two account pages may be open side by side. */
  path: string;
}

/** The body of an account page, beside a menu of the places in the `account` group. */
export const AccountPage = observer(function AccountPage({ path: own, ...page }: Props): ReactNode {
  const { places } = useService(NAVIGATION);
  const t = useT();
  const link = useLink();
  return (
    <div className={styles.frame}>
      <nav aria-label={t('menu.accountPages', { page: page.title })}>
        {places
          .filter(({ group }) => group === 'account')
          .map(({ title, path, icon: Icon }) => (
            <a key={title} aria-current={path === own ? 'page' : undefined} {...link(path)}>
              <Icon />
              {t(title)}
            </a>
          ))}
      </nav>
      <Page {...page} />
    </div>
  );
});

interface CardProps {
  title?: string;
  about?: string;
  children: ReactNode;
}

/** One subject of an account page. */
export function AccountCard({ title, about, children }: CardProps): ReactNode {
  return (
    <Stack as="section" gap="L" justify="start" className={styles.card}>
      {title && (
        <header>
          <h2>{title}</h2>
          {about && <p>{about}</p>}
        </header>
      )}
      {children}
    </Stack>
  );
}
