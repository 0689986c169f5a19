import { Radio, RadioGroup } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import { ECOMMERCE_PLATFORMS } from '../../contracts/company';
import { I18N } from '../../services';
import { AccountCard, Banner, ManualLink, ServicesContext, Snippet, useRun } from '../../workbench/kit';
import { choosePlatform, snippetOf } from './actions';
import { INTEGRATION } from './integration';
import styles from './integration.module.css';
import { matchesBySku, type Platform } from './platforms';

/** One snippet for a whole store, and where it goes. */
export default observer(function Platforms(): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const { t } = get(I18N);
  const { platform, company, state } = get(INTEGRATION);
  const error = state.platform ? undefined : company.error;

  return (
    <div className={styles.platforms}>
      <RadioGroup
        aria-label={t('integration.field.platform')}
        value={platform}
        onChange={(_, { value }) => run(choosePlatform, { platform: value as Platform })}
      >
        {ECOMMERCE_PLATFORMS.map((each) => (
          <Radio key={each} value={each} label={t(`integration.field.platform.${each}`)} />
        ))}
      </RadioGroup>
      <AccountCard title={t('integration.platforms.title')} about={t('integration.platforms.about')}>
        {error && <Banner intent="error">{t(error)}</Banner>}
        <div>
          <h3>{t('integration.where')}</h3>
          <p className={styles.quiet}>{t(`integration.where.${platform}`)}</p>
        </div>
        <Snippet label={t('integration.snippet')} value={snippetOf(get, 'platforms')} />
        <div>
          <h3>{t('integration.matching')}</h3>
          <p className={styles.quiet}>
            {t(matchesBySku(platform) ? 'integration.matching.sku' : 'integration.matching.url')}{' '}
            <ManualLink page="viewer#one-snippet-for-a-whole-store">{t('integration.manual')}</ManualLink>
          </p>
        </div>
      </AccountCard>
    </div>
  );
});
