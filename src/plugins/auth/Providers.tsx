import { Divider } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CONFIG } from '../../services';
import { CommandButton, Stack, useService, useT } from '../../workbench/kit';
import styles from './auth.module.css';
import { continueWith } from './provider-actions';

/** A button for each provider that the operator has set up. */
export const Providers = observer(function Providers(): ReactNode {
  const { providers } = useService(CONFIG).signIn;
  const t = useT();
  if (!providers.length) return null;
  return (
    <Stack gap="M" className={styles.providers}>
      <Divider>{t('auth.or')}</Divider>
      {providers.map((provider) => (
        <CommandButton
          key={provider}
          command={continueWith}
          args={{ provider }}
          label={t('auth.continueWith.named', { provider })}
          size="large"
        />
      ))}
    </Stack>
  );
});
