import { Field, ProgressBar, Switch } from '@fluentui/react-components';
import { ArrowSyncRegular, CoinStackRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import { STORE_CATEGORIES, type Store, type Sync } from './contract/shopify';
import { I18N, SESSION } from '../../services';
import { AccountCard, Banner, CommandButton, Explained, Row, useRun, useService, useT } from '../../workbench/kit';
import { Products } from './Products';
import { open } from './set-up-actions';
import styles from './shopify.module.css';
import { checkCredits, preview, setAutomatic, stop, sync as syncNow } from './sync-actions';
import { causeOf, isRunning, tally, WIZARD } from './wizard';

const isMade = ({ action }: Sync['groups'][number]): boolean => action === 'create' || action === 'update';

const Progress = observer(function Progress({ sync }: { sync: Sync }): ReactNode {
  const t = useT();
  const all = tally(sync, (group) => isMade(group) && group.state !== 'planned' && group.state !== 'stopped').count;
  const done =
    all - tally(sync, (group) => isMade(group) && (group.state === 'queued' || group.state === 'making')).count;
  const making = sync.state === 'making' && all > 0;
  return (
    <Field
      hint={making ? t('shopify.progress.making', { done, all }) : t('shopify.progress.reading', { read: sync.read })}
    >
      <ProgressBar
        thickness="large"
        aria-label={t('shopify.syncing')}
        value={making && done ? done / all : undefined}
      />
    </Field>
  );
});

const Outcome = observer(function Outcome({ store: { sync, credits: balance } }: { store: Store }): ReactNode {
  const t = useT();
  const waiting = tally(sync, (group) => isMade(group) && (group.state === 'planned' || group.state === 'stopped'));
  const cause = causeOf(sync);
  const price = waiting.count > 0 && t(waiting.credits ? 'shopify.waiting.paid' : 'shopify.waiting.free', waiting);
  if (sync.state === 'failed')
    return (
      <Banner intent="error">
        {t('shopify.syncFailed')} {cause && t(cause)}
      </Banner>
    );
  if (sync.state === 'stopped')
    return (
      <Banner intent="warning">
        {cause && <Explained message={cause} />} {price}
      </Banner>
    );
  if (price) {
    const short = waiting.credits > Math.max(balance, 0);
    return (
      <Banner intent={short ? 'warning' : 'info'}>
        {price} {short && t('shopify.short', { balance })} {t('shopify.goOn')}
      </Banner>
    );
  }
  if (sync.state === 'previewed') return <Banner intent="info">{t('shopify.nothingToMake')}</Banner>;
  if (sync.state !== 'done') return null;
  const made = tally(sync, (group) => isMade(group) && group.state === 'done');
  const failed = tally(sync, ({ state }) => state === 'failed').count;
  return (
    <Banner intent={failed ? 'warning' : 'success'}>
      {made.count
        ? t(made.credits ? 'shopify.made.paid' : 'shopify.made.free', made)
        : !failed && t('shopify.upToDate')}{' '}
      {failed > 0 && t('shopify.failed', { count: failed })}
    </Banner>
  );
});

const Credits = observer(function Credits({ store: { credits, offer } }: { store: Store }): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  if (!offer.photos || offer.welcomeCredits === undefined) return null;
  const price = Math.max(...STORE_CATEGORIES.map((category) => offer.prices[category]));
  const paid = offer.prices.rugs ? 'all' : offer.furniture ? 'furniture' : 'none';
  return (
    <AccountCard title={t('shopify.credits')}>
      <p className={styles.balance}>{i18n.number(credits)}</p>
      <p className={styles.quiet}>
        {t(`shopify.price.${paid}`, { price })} {t('shopify.price.rest', { welcome: offer.welcomeCredits })}
      </p>
      <div>
        <CommandButton command={checkCredits} icon={CoinStackRegular} />
      </div>
    </AccountCard>
  );
});

export const SyncStep = observer(function SyncStep({ store }: { store: Store }): ReactNode {
  const i18n = useService(I18N);
  const session = useService(SESSION);
  const wizard = useService(WIZARD);
  const run = useRun();
  const { t } = i18n;
  const { sync, connection } = store;
  const running = isRunning(sync);
  const connected = connection?.state === 'connected';
  useEffect(() => wizard.markShown(sync), [wizard, sync]);
  return (
    <>
      <div className={styles.syncing}>
        <AccountCard
          title={connection?.name ?? store.shopifyUrl}
          about={
            sync.syncedTime
              ? t('shopify.lastSynced', { when: i18n.relative(Math.min(sync.syncedTime, Date.now())) })
              : t('shopify.neverSynced')
          }
        >
          {!connected && store.offer.enabled && (
            <Banner intent="warning">{t(`shopify.connection.${connection?.state ?? 'none'}`)}</Banner>
          )}
          {running ? <Progress sync={sync} /> : connected && <Outcome store={store} />}
          <Row wrap>
            <CommandButton
              command={syncNow}
              icon={ArrowSyncRegular}
              appearance="primary"
              label={t(running ? 'shopify.syncing' : 'shopify.syncProducts')}
            />
            {running && <CommandButton command={stop} label={t('shopify.stop.short')} />}
            {!running && connected && <CommandButton command={preview} label={t('shopify.preview.short')} />}
            {!running && !connected && (
              <CommandButton command={open} args={{ step: 2 }} label={t('shopify.toConnect')} />
            )}
          </Row>
          <Field hint={t(connected && !connection?.webhooks ? 'shopify.automatic.daily' : 'shopify.automatic.hint')}>
            <Switch
              className={styles.units}
              label={t('shopify.field.automatic')}
              disabled={!session.has('companyW')}
              checked={store.automatic}
              onChange={(_, { checked }) => run(setAutomatic, { automatic: checked })}
            />
          </Field>
        </AccountCard>
        <Credits store={store} />
      </div>
      <Products sync={sync} />
    </>
  );
});
