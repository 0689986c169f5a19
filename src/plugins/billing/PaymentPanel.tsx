import { Button } from '@fluentui/react-components';
import { ArrowUndoRegular, CheckmarkCircleRegular, ErrorCircleRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import { CREDIT_PLAN } from './contract/billing';
import { toMessage, type Message } from '../../contracts/message';
import { COMMANDS } from '../../core';
import { CommandButton, go, Notice, useService, useT, Waiting } from '../../workbench/kit';
import { confirm } from './actions';
import { BILLING_PATH, CREDITS_PATH } from './wallet';

interface Outcome {
  plan?: string;
  status?: string;
  reversed?: boolean;
  error?: Message;
}

/** Where Stripe sends the buyer back to. */
export default observer(function PaymentPanel(): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const [query] = useState(() => new URLSearchParams(location.search));
  const [outcome, setOutcome] = useState<Outcome>();
  const check = useCallback(() => {
    const sessionId = query.get('session_id');
    const plan = query.get('plan') ?? undefined;
    if (!sessionId) return setOutcome({ plan });
    setOutcome(undefined);
    commands
      .execute(confirm, { sessionId, plan })
      .then(setOutcome, (error) => setOutcome({ plan, error: toMessage(error) }));
  }, [commands, query]);
  useEffect(check, [check]);

  if (!outcome) return <Waiting label={t('billing.checking')} />;
  const credits = outcome.plan === CREDIT_PLAN;
  const onwards = (
    <CommandButton
      command={go}
      args={{ path: credits ? CREDITS_PATH : BILLING_PATH }}
      label={t('billing.dashboard')}
      appearance="primary"
    />
  );
  if (outcome.reversed)
    return (
      <Notice icon={ArrowUndoRegular} title={t('billing.reversed')} text={t('billing.reversed.text')}>
        {onwards}
      </Notice>
    );
  if (outcome.status === 'paid')
    return (
      <Notice
        icon={CheckmarkCircleRegular}
        title={t('billing.paid')}
        text={t(credits ? 'billing.paid.credits' : 'billing.paid.plan')}
      >
        {onwards}
      </Notice>
    );
  const cause = outcome.error ?? t(outcome.status ? 'billing.unpaid.notYet' : 'billing.unpaid.noSession');
  return (
    <Notice failed icon={ErrorCircleRegular} title={t('billing.unpaid')} text={t('billing.unpaid.failed', { cause })}>
      {query.has('session_id') && <Button onClick={check}>{t('billing.checkAgain')}</Button>}
      {onwards}
    </Notice>
  );
});
