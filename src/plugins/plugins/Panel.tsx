import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { API_VERSION } from '../../contracts/outside-plugin';
import { PLUGINS } from '../../core';
import { I18N } from '../../services';
import { List, ManualLink, Page, Row, Stack, useService } from '../../workbench/kit';
import { PluginRow } from './PluginRow';
import styles from './plugins.module.css';
import { sortedByTitle } from './texts';

export default observer(function Panel(): ReactNode {
  const { known } = useService(PLUGINS);
  const i18n = useService(I18N);
  const { t } = i18n;
  const sorted = sortedByTitle(known, i18n);
  const groups = { added: sorted.filter(({ outside }) => outside), shipped: sorted.filter(({ outside }) => !outside) };
  return (
    <Page title={t('panel.plugins')} about={t('plugins.about')}>
      {Object.entries(groups).map(([group, plugins]) => (
        <Stack as="section" gap="MNudge" key={group} className={styles.group}>
          <Row as="header" wrap align="baseline" justify="space-between" gap={['XS', 'L']}>
            <h2>{t(`plugins.${group}`)}</h2>
            {group === 'added' && (
              <span>
                {t('plugins.api', { version: API_VERSION })} ·{' '}
                <ManualLink page="plugins">{t('plugins.manual')}</ManualLink>
              </span>
            )}
          </Row>
          {plugins.length ? (
            <List gap="None">
              {plugins.map((each) => (
                <PluginRow key={each.id} known={each} />
              ))}
            </List>
          ) : (
            <p className={styles.none}>{t('plugins.none')}</p>
          )}
        </Stack>
      ))}
    </Page>
  );
});
