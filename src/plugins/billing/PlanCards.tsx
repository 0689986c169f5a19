import { Badge, Button, Switch } from '@fluentui/react-components';
import { CheckmarkRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import type { Billing } from './contract/billing';
import { QUOTAS, UNLIMITED, type Plan, type Quota } from '../../contracts/plans';
import { I18N, type Translator } from '../../services';
import { CommandButton, List, Row, useService } from '../../workbench/kit';
import { cancel, subscribe } from './actions';
import styles from './billing.module.css';
import { dollars } from './prices';

function roomOf({ storageBytes, models }: Quota, i18n: Translator): string {
  const { t } = i18n;
  const storage = i18n.bytes(storageBytes);
  const anyStorage = storageBytes >= UNLIMITED.storageBytes;
  if (models >= UNLIMITED.models)
    return anyStorage ? t('billing.feature.anyRoom') : t('billing.feature.anyModels', { storage });
  return anyStorage
    ? t('billing.feature.anyStorage', { count: models })
    : t('billing.feature.limits', { storage, count: models });
}

/** The company's own plan shows the limits that really hold. */
function featuresOf(plan: Plan, billing: Billing, i18n: Translator): string[] {
  const { t } = i18n;
  const own = plan === billing.plan;
  if (plan === 'ENTERPRISE' && !own) return [t('billing.feature.customUsers'), t('billing.feature.customLimits')];
  const quota = own ? billing.quota : QUOTAS[plan];
  return [
    quota.users >= UNLIMITED.users
      ? t('billing.feature.customUsers')
      : t('billing.feature.users', { count: quota.users }),
    roomOf(quota, i18n),
  ];
}

function priceOf(plan: Plan, { prices }: Billing, i18n: Translator): [amount: string, terms: string] {
  if (plan === 'BASIC') return [i18n.t('billing.free'), i18n.t('billing.free.terms')];
  if (plan === 'BUSINESS_MONTHLY') return [dollars(i18n, prices.businessDollars), i18n.t('billing.monthly.terms')];
  return [i18n.t('billing.custom'), i18n.t('billing.custom.terms')];
}

interface CardProps {
  plan: Plan;
  billing: Billing;
  children?: ReactNode;
}

const Choose = observer(function Choose({ plan, billing }: CardProps): ReactNode {
  const { t } = useService(I18N);
  if (plan === billing.plan)
    return (
      <Badge appearance="tint" size="extra-large" shape="rounded">
        {t('billing.current')}
      </Badge>
    );
  if (plan === 'BASIC') return billing.subscription && <CommandButton command={cancel} label={t('billing.toBasic')} />;
  if (plan === 'BUSINESS_MONTHLY' && billing.payments && billing.plan === 'BASIC')
    return <CommandButton command={subscribe} label={t('billing.toBusiness')} appearance="primary" />;
  const subject = encodeURIComponent(t('billing.contact.subject', { plan: t(`billing.plan.${plan}`) }));
  return (
    <Button as="a" href={`mailto:${billing.contactEmail}?subject=${subject}`}>
      {t('billing.contact')}
    </Button>
  );
});

const PlanCard = observer(function PlanCard({ plan, billing, children }: CardProps): ReactNode {
  const i18n = useService(I18N);
  const name = i18n.t(`billing.tier.${plan.split('_')[0]}`);
  const [amount, terms] = priceOf(plan, billing, i18n);
  return (
    <section className={styles.plan} aria-label={name} data-current={plan === billing.plan}>
      <Row as="header" gap="None" justify="space-between">
        <h2>{name}</h2>
        {children}
      </Row>
      <p className={styles.price}>
        <strong>
          <bdi>{amount}</bdi>
        </strong>{' '}
        {terms}
      </p>
      <List gap="MNudge" justify="start">
        {[...featuresOf(plan, billing, i18n), i18n.t('billing.feature.all')].map((feature) => (
          <Row as="li" key={feature} align="start">
            <CheckmarkRegular />
            {feature}
          </Row>
        ))}
      </List>
      <footer>
        <Choose plan={plan} billing={billing} />
      </footer>
    </section>
  );
});

export const PlanCards = observer(function PlanCards({ billing }: { billing: Billing }): ReactNode {
  const { t } = useService(I18N);
  const [yearly, setYearly] = useState(billing.plan === 'BUSINESS_YEARLY');
  return (
    <div className={styles.plans}>
      <PlanCard plan="BASIC" billing={billing} />
      <PlanCard plan={yearly ? 'BUSINESS_YEARLY' : 'BUSINESS_MONTHLY'} billing={billing}>
        <Switch
          size="small"
          label={t('billing.yearly')}
          labelPosition="before"
          checked={yearly}
          onChange={(_, { checked }) => setYearly(checked)}
        />
      </PlanCard>
      <PlanCard plan="ENTERPRISE" billing={billing} />
    </div>
  );
});
