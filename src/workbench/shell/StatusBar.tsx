import { Button, Popover, PopoverSurface, PopoverTrigger } from '@fluentui/react-components';
import { WarningFilled } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { PLUGINS } from '../../core';
import { CONFIG, I18N } from '../../services';
import { NARROW, useMedia, useService, useT } from '../kit';
import { NotificationsButton } from '../notifications/NotificationsButton';
import { Widgets } from '../kit/Contributed';
import styles from './frame.module.css';

const Faults = observer(function Faults(): ReactNode {
  const { faults } = useService(PLUGINS);
  const { t } = useService(I18N);
  if (!faults.length) return null;
  return (
    <Popover positioning="above-end">
      <PopoverTrigger disableButtonEnhancement>
        <Button appearance="transparent" size="small" icon={<WarningFilled className={styles.warning} />}>
          {t('plugins.faults', { count: faults.length })}
        </Button>
      </PopoverTrigger>
      <PopoverSurface className={styles.faults} aria-label={t('plugins.faults', { count: faults.length })}>
        {faults.map(({ plugin, message }) => (
          <p key={plugin + message}>{t('plugins.failed', { plugin, cause: message })}</p>
        ))}
      </PopoverSurface>
    </Popover>
  );
});

export const StatusBar = observer(function StatusBar(): ReactNode {
  const { publicUrl } = useService(CONFIG);
  const t = useT();
  const narrow = useMedia(NARROW);
  return (
    <footer className={styles.status}>
      <div>
        <Widgets place="status" />
      </div>
      <Faults />
      {narrow && <NotificationsButton size="small" />}
      <bdi className={styles.address} title={t('status.address')}>
        {new URL(publicUrl).host}
      </bdi>
    </footer>
  );
});
