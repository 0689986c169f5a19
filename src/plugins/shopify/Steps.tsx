import { CheckmarkRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Store } from './contract/shopify';
import {
  Banner,
  CommandButton,
  ManualLink,
  Row,
  Stack,
  useRun,
  useService,
  useT,
  WithQuery,
} from '../../workbench/kit';
import { InstallStep } from './InstallStep';
import { back, next, open, reload } from './set-up-actions';
import styles from './shopify.module.css';
import { StoreStep } from './StoreStep';
import { SyncStep } from './SyncStep';
import { STEPS, WIZARD } from './wizard';

const BODIES = { 1: InstallStep, 2: StoreStep, 3: SyncStep };

const CurrentStep = observer(function CurrentStep({ store }: { store: Store }): ReactNode {
  const wizard = useService(WIZARD);
  const run = useRun();
  const t = useT();
  const header = useRef<HTMLElement>(null);
  const { step } = wizard;
  // Pinned, so that a colleague's first sync does not move the user to another step.
  useEffect(() => wizard.change({ step: wizard.step }), [wizard]);
  // Next is at the foot of a long page.
  useEffect(() => void header.current?.scrollIntoView({ block: 'nearest' }), [step]);
  const Body = BODIES[step];
  return (
    <>
      <Row as="header" ref={header} wrap gap={['S', 'XXL']} justify="space-between">
        <Row as="ol" gap="None" aria-label={t('shopify.steps')}>
          {STEPS.map((each) => (
            <Row
              as="li"
              gap="None"
              key={each}
              aria-current={each === step ? 'step' : undefined}
              data-done={each < step}
            >
              <button
                type="button"
                disabled={each === 3 && step < 3 && !wizard.complete}
                onClick={() => run(open, { step: each })}
              >
                <span aria-hidden>{each < step ? <CheckmarkRegular /> : each}</span>
                <span>{t(`shopify.field.step.${each}`)}</span>
              </button>
            </Row>
          ))}
        </Row>
        <ManualLink page="shopify">{t('shopify.quickStart')}</ManualLink>
      </Row>
      {!store.offer.enabled && (
        <Banner intent="warning">
          {t('shopify.off')} <ManualLink page="shopify#setting-up-the-server">{t('setUp.manual')}</ManualLink>
        </Banner>
      )}
      <Body store={store} />
      <Row as="footer" wrap gap={['S', 'XXL']} justify="space-between">
        <CommandButton command={back} />
        {step < 3 && <CommandButton command={next} appearance="primary" />}
      </Row>
    </>
  );
});

export default observer(function Steps(): ReactNode {
  const wizard = useService(WIZARD);
  const t = useT();
  return (
    <Stack gap="XL" className={styles.wizard}>
      <WithQuery query={wizard.store} failed={t('shopify.notLoaded')} retry={reload}>
        {(store) => <CurrentStep store={store} />}
      </WithQuery>
    </Stack>
  );
});
