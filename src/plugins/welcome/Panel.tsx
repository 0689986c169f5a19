import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS, KEYMAP } from '../../core';
import { I18N, SESSION } from '../../services';
import { Keycaps, ManualLink, NAVIGATION, Page, Row, Tile, useService } from '../../workbench/kit';
import styles from './welcome.module.css';

export default observer(function Panel(): ReactNode {
  const { places } = useService(NAVIGATION);
  const { user } = useService(SESSION);
  const i18n = useService(I18N);
  const { t } = i18n;
  const keys = useService(KEYMAP).keycaps(useService(COMMANDS).find('palette.open')!);
  const tiles = places.flatMap(({ title, path, icon, group, unlisted }) => {
    const text = !group && !unlisted && i18n.optional(`${title}.about`, '');
    return text
      ? [<Tile key={title} icon={icon} title={i18n.optional(`${title}.tile`, t(title))} text={text} to={path} />]
      : [];
  });
  return (
    <Page title={t('welcome.title', { name: user?.displayName ?? '' })} about={t('common.tagline')}>
      <div className={styles.tiles}>{tiles}</div>
      <Row wrap gap="M" align="stretch" justify="space-between" className={styles.help}>
        <Row as="span" gap="MNudge">
          {keys && <Keycaps keys={keys} />} {t('welcome.palette')}
        </Row>
        <ManualLink page="first-product">{t('welcome.manual')}</ManualLink>
      </Row>
    </Page>
  );
});
