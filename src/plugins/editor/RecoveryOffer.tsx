import { DismissRegular, HistoryRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { I18N } from '../../services';
import { CommandButton, NAVIGATION, Row, useService } from '../../workbench/kit';
import { CONFLICTS } from './conflicts';
import styles from './editor.module.css';
import { RECOVERY } from './recovery';
import { discard, postpone, restore } from './recovery-actions';

/** Not a dialog, so that the user can look at the saved model before choosing. */
export default observer(function RecoveryOffer(): ReactNode {
  const { offered } = useService(RECOVERY);
  const { open } = useService(CONFLICTS);
  const { arrangement } = useService(NAVIGATION);
  const i18n = useService(I18N);
  const { t } = i18n;
  if (!offered || open || !arrangement) return null;
  return (
    <Row as="section" wrap gap={['S', 'M']} className={styles.offer} aria-label={t('recovery.title')}>
      <HistoryRegular />
      <div role="status">
        <strong>{t('recovery.title')}</strong>
        <p>{t('recovery.about', { name: offered.name, time: i18n.dateTime(offered.time) })}</p>
      </div>
      <Row as="footer" gap="SNudge">
        <CommandButton command={discard} label={t('model.discard.accept')} />
        <CommandButton command={restore} label={t('recovery.accept')} appearance="primary" />
        <CommandButton command={postpone} icon={DismissRegular} iconOnly appearance="subtle" />
      </Row>
    </Row>
  );
});
