import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { API_VERSION } from '../../contracts/outside-plugin';
import { PLUGINS } from '../../core';
import { ManualLink, Page, useService, useT } from '../../workbench/kit';
import styles from './plugins.module.css';
import { Row } from './Row';

export default observer(function Panel(): ReactNode {
  const { known } = useService(PLUGINS);
  const t = useT();
  const sorted = known.toSorted((a, b) => a.id.localeCompare(b.id, 'en'));
  const groups = { added: sorted.filter(({ outside }) => outside), shipped: sorted.filter(({ outside }) => !outside) };
  return (
    <Page title={t('panel.plugins')} about={t('plugins.about')}>
      {Object.entries(groups).map(([group, plugins]) => (
        <section key={group} className={styles.group}>
          <header>
            <h2>{t(`plugins.${group}`)}</h2>
            {group === 'added' && (
              <span>
                {t('plugins.api', { version: API_VERSION })} ·{' '}
                <ManualLink page="plugins">{t('plugins.manual')}</ManualLink>
              </span>
            )}
          </header>
          {plugins.length ? (
            <ul>
              {plugins.map((each) => (
                <Row key={each.id} known={each} />
              ))}
            </ul>
          ) : (
            <p className={styles.none}>{t('plugins.none')}</p>
          )}
        </section>
      ))}
    </Page>
  );
});
