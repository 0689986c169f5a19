import { CheckmarkRegular, PlugDisconnectedRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, useRef, type ReactNode } from 'react';
import { Banner, CommandButton, ManualLink, Notice, useRun, useService, useT, Waiting } from '../../workbench/kit';
import { InstallStep } from './InstallStep';
import { back, next, open, reload } from './set-up-actions';
import styles from './shopify.module.css';
import { StoreStep } from './StoreStep';
import { SyncStep } from './SyncStep';
import { isRunning, STEPS, WIZARD, type Wizard } from './wizard';

const BUSY_POLL_MS = 1000;
/** A webhook or a colleague may change things too. */
const IDLE_POLL_MS = 15_000;
const BODIES = { 1: InstallStep, 2: StoreStep, 3: SyncStep };

function useFollowing(wizard: Wizard): void {
  const { step, state } = wizard;
  const busy =
    isRunning(state.store?.sync) || Boolean(state.products?.items.some(({ media }) => media?.state === 'pending'));
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let following = true;
    // A failure is kept in the wizard, and shown from there.
    const follow = async (): Promise<void> => {
      await wizard.refresh().catch(() => undefined);
      if (following && step === 3) timer = setTimeout(() => void follow(), busy ? BUSY_POLL_MS : IDLE_POLL_MS);
    };
    void follow();
    return () => {
      following = false;
      clearTimeout(timer);
    };
  }, [wizard, step, busy]);
}

export default observer(function Steps(): ReactNode {
  const wizard = useService(WIZARD);
  const run = useRun();
  const t = useT();
  const { step, state } = wizard;
  useFollowing(wizard);
  const header = useRef<HTMLElement>(null);
  // Next is at the foot of a long page.
  useEffect(() => void header.current?.scrollIntoView({ block: 'nearest' }), [step]);
  const retry = <CommandButton command={reload} label={t('common.retry')} />;
  if (!state.store && !state.failure) return <Waiting />;
  if (!state.store) {
    return (
      <Notice failed icon={PlugDisconnectedRegular} title={t('shopify.notLoaded')} text={state.failure}>
        {retry}
      </Notice>
    );
  }
  const Body = BODIES[step];
  return (
    <div className={styles.wizard}>
      <header ref={header}>
        <ol aria-label={t('shopify.steps')}>
          {STEPS.map((each) => (
            <li key={each} aria-current={each === step ? 'step' : undefined} data-done={each < step}>
              <button
                type="button"
                disabled={each === 3 && step < 3 && !wizard.complete}
                onClick={() => run(open, { step: each })}
              >
                <span aria-hidden>{each < step ? <CheckmarkRegular /> : each}</span>
                <span>{t(`shopify.field.step.${each}`)}</span>
              </button>
            </li>
          ))}
        </ol>
        <ManualLink page="shopify">{t('shopify.quickStart')}</ManualLink>
      </header>
      {state.failure && <Banner intent="error">{state.failure}</Banner>}
      {!state.store.offer.enabled && (
        <Banner intent="warning">
          {t('shopify.off')} <ManualLink page="shopify#setting-up-the-server">{t('setUp.manual')}</ManualLink>
        </Banner>
      )}
      <Body store={state.store} />
      <footer>
        <CommandButton command={back} />
        {step < 3 && <CommandButton command={next} appearance="primary" />}
      </footer>
    </div>
  );
});
