import { Button, Field, Input } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { centsFor, type Billing, type CreditEntry } from './contract/billing';
import { COMMANDS } from '../../core';
import { I18N } from '../../services';
import { AccountCard, CommandButton, Form, useForm, useService, useT, WithQuery } from '../../workbench/kit';
import { buyCredits, reload, showOlder } from './actions';
import styles from './billing.module.css';
import { BillingPage } from './BillingPage';
import { creditsFault, dollars, parseCredits } from './prices';
import { CREDITS_PATH, WALLET } from './wallet';

const SUGGESTED_DOLLARS = 10;

const Purchase = observer(function Purchase({ billing: { prices } }: { billing: Billing }): ReactNode {
  const commands = useService(COMMANDS);
  const i18n = useService(I18N);
  const [text, setText] = useState(String(SUGGESTED_DOLLARS * prices.creditsPerDollar));
  const credits = parseCredits(text);
  const fault = creditsFault(i18n, credits, prices);
  const form = useForm({}, {}, () => commands.execute(buyCredits, { credits }));
  const { t } = i18n;
  return (
    <AccountCard title={t(buyCredits.id)} about={t('billing.rate', { credits: prices.creditsPerDollar })}>
      <Form {...form}>
        <Field label={t('billing.field.credits')} validationMessage={fault && t(fault)}>
          <Input inputMode="numeric" value={text} onChange={(_, { value }) => setText(value)} />
        </Field>
        <Button
          type="submit"
          appearance="primary"
          disabled={fault !== undefined || commands.whyNot(buyCredits) !== undefined}
          disabledFocusable={form.busy}
        >
          {fault
            ? t(buyCredits.id)
            : t('billing.buyFor', { price: dollars(i18n, centsFor(credits, prices.creditsPerDollar) / 100) })}
        </Button>
      </Form>
    </AccountCard>
  );
});

const History = observer(function History({
  entries,
  hasOlder,
}: {
  entries: CreditEntry[];
  hasOlder: boolean;
}): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  if (!entries.length) return <AccountCard title={t('billing.history')}>{t('billing.history.none')}</AccountCard>;
  return (
    <AccountCard title={t('billing.history')}>
      <table className={styles.history} aria-label={t('billing.history')}>
        <thead>
          <tr>
            {['what', 'change', 'balance'].map((column) => (
              <th key={column} scope="col">
                {t(`billing.history.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.map(({ position, reason, note, time, amount, balance }) => (
            <tr key={position}>
              <td>
                {t(`billing.entry.${reason}`)}
                {note && (
                  <>
                    {' '}
                    · <bdi>{note}</bdi>
                  </>
                )}
                <time dateTime={time}>{i18n.dateTime(time)}</time>
              </td>
              <td data-gain={amount > 0}>{i18n.number(amount, { signDisplay: 'always' })}</td>
              <td>{i18n.number(balance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {hasOlder && <CommandButton command={showOlder} />}
    </AccountCard>
  );
});

const Balance = observer(function Balance({ billing: { credits, prices } }: { billing: Billing }): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  const price = prices.generationCredits;
  const paid = prices.products.rug ? 'all' : price ? 'furniture' : 'none';
  const reach = (): string => {
    if (credits < 0) return t('billing.owed');
    if (paid === 'none') return t('billing.notNeeded');
    return t(paid === 'all' ? 'billing.enough' : 'billing.enoughFurniture', { count: Math.floor(credits / price) });
  };
  return (
    <AccountCard title={t('billing.balance')} about={t(`billing.cost.${paid}`, { credits: price })}>
      <p className={styles.balance} role="status">
        <strong>{i18n.number(credits)}</strong> {reach()}
      </p>
    </AccountCard>
  );
});

const Credits = observer(function Credits({ billing }: { billing: Billing }): ReactNode {
  const i18n = useService(I18N);
  const wallet = useService(WALLET);
  // When both fail, as in an outage, the page's own banner is enough.
  const history = { data: wallet.history.data, error: wallet.billing.error ? undefined : wallet.history.error };
  return (
    <>
      <div className={styles.pair}>
        <Balance billing={billing} />
        {billing.payments && <Purchase billing={billing} />}
      </div>
      <WithQuery query={history} failed={i18n.t('billing.failed')} retry={reload}>
        {({ pages }) => (
          <History entries={pages.flatMap(({ entries }) => entries)} hasOlder={pages.at(-1)?.next !== undefined} />
        )}
      </WithQuery>
    </>
  );
});

export default observer(function CreditsPanel(): ReactNode {
  const t = useT();
  return (
    <BillingPage path={CREDITS_PATH} title={t('billing.credits')} about={t('billing.credits.lead')} body={Credits} />
  );
});
