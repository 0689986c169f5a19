import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { API_VERSION } from '../../contracts/outside-plugin';
import { PLUGINS } from '../../core';
import { List, ManualLink, Page, Row, Stack, useService, useT } from '../../workbench/kit';
import { PluginRow } from './PluginRow';
import styles from './plugins.module.css';

export default observer(function Panel(): ReactNode {
  const { known } = useService(PLUGINS);
  const t = useT();
  const sorted = known.toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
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
