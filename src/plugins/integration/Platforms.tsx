import { Radio, RadioGroup } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, useEffect, type ReactNode } from 'react';
import { getCompany } from '../../contracts/api/account';
import { ECOMMERCE_PLATFORMS } from '../../contracts/company';
import { API, I18N, MESSAGES, SESSION } from '../../services';
import { AccountCard, ManualLink, ServicesContext, Snippet, useRun } from '../../workbench/kit';
import { choosePlatform, snippetOf } from './actions';
import { INTEGRATION } from './integration';
import styles from './integration.module.css';
import { goesBySku, type Platform } from './platforms';

/** One snippet for a whole store, and where it goes. It starts at the platform that the company named in onboarding. */
export default observer(function Platforms(): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const { t } = get(I18N);
  const integration = get(INTEGRATION);
  const { platform = 'Other' } = integration.state;
  useEffect(() => {
    if (integration.state.platform) return;
    void get(API)
      .call(getCompany, { params: { companyId: get(SESSION).companyId } })
      .then(({ ecommercePlatform }) => {
        const named = ECOMMERCE_PLATFORMS.find((each) => each === ecommercePlatform);
        if (!integration.state.platform) integration.change({ platform: named });
      }, get(MESSAGES).showError);
  }, [get, integration]);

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
        <div>
          <h3>{t('integration.where')}</h3>
          <p className={styles.quiet}>{t(`integration.where.${platform}`)}</p>
        </div>
        <Snippet label={t('integration.snippet')} value={snippetOf(get, 'platforms')} />
        <div>
          <h3>{t('integration.matching')}</h3>
          <p className={styles.quiet}>
            {t(goesBySku(platform) ? 'integration.matching.sku' : 'integration.matching.url')}{' '}
            <ManualLink page="viewer#one-snippet-for-a-whole-store">{t('integration.manual')}</ManualLink>
          </p>
        </div>
      </AccountCard>
    </div>
  );
});
