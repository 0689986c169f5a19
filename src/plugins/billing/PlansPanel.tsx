import { OpenRegular } from '@fluentui/react-icons';
import { compareStructural } from 'mobx';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Billing } from './contract/billing';
import { QUOTAS } from '../../contracts/plans';
import { I18N } from '../../services';
import { AccountCard, Banner, CommandButton, useService, useT } from '../../workbench/kit';
import { manage } from './actions';
import styles from './billing.module.css';
import { BillingPage } from './BillingPage';
import { PlanCards } from './PlanCards';
import { BILLING_PATH } from './wallet';

const Plans = observer(function Plans({ billing }: { billing: Billing }): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  const { subscription, payments, stripeCustomerId } = billing;
  const term =
    subscription?.standing === 'active' &&
    t(subscription.ending ? 'billing.ends' : 'billing.renews', {
      date: i18n.date(subscription.until, { dateStyle: 'long' }),
    });
  return (
    <>
      {subscription && subscription.standing !== 'active' && (
        <Banner intent="warning">{t(`billing.${subscription.standing}`)}</Banner>
      )}
      <PlanCards billing={billing} />
      <p className={styles.note}>
        {!compareStructural(billing.quota, QUOTAS[billing.plan]) && t('billing.ownLimits')} {t('billing.keeps')}
      </p>
      {payments && stripeCustomerId && (
        <AccountCard title={t('billing.account')} about={term || t('billing.account.about')}>
          <div>
            <CommandButton command={manage} icon={OpenRegular} />
          </div>
        </AccountCard>
      )}
    </>
  );
});

export default observer(function PlansPanel(): ReactNode {
  const t = useT();
  return <BillingPage path={BILLING_PATH} title={t('billing.title')} about={t('billing.lead')} body={Plans} />;
});
