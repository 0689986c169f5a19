import { LockClosedRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import { SESSION } from '../../services';
import { AccountPage, ManualLink, Notice, useService, useT } from '../../workbench/kit';
import { WithFetched } from '../../workbench/kit/WithFetched';
import { refresh } from './actions';
import { AUTOMATION, PATH } from './automation';
import { Keys } from './Keys';
import { Webhooks } from './Webhooks';

const POLL_MS = 1500;

const Lists = observer(function Lists(): ReactNode {
  const { lists } = useService(AUTOMATION);
  const t = useT();
  const { value } = lists;
  // Looks again when the next delivery is due.
  useEffect(() => {
    const pending = value?.webhooks.flatMap(({ deliveries }) => deliveries.filter(({ state }) => state === 'pending'));
    if (!pending?.length) return undefined;
    const due = Math.min(...pending.map(({ nextTime = 0 }) => nextTime)) - Date.now();
    const timer = setTimeout(() => void lists.refresh(), Math.max(due, POLL_MS));
    return () => clearTimeout(timer);
  }, [lists, value]);
  return (
    <WithFetched of={lists} failed={t('automation.failed')} retry={refresh}>
      {({ keys, webhooks }) => (
        <>
          <Keys keys={keys} />
          <Webhooks webhooks={webhooks} />
        </>
      )}
    </WithFetched>
  );
});

export default observer(function Panel(): ReactNode {
  const session = useService(SESSION);
  const t = useT();
  const manual = <ManualLink page="automation">{t('automation.manual')}</ManualLink>;
  return (
    <AccountPage path={PATH} title={t('panel.automation')} about={t('automation.lead')} actions={manual}>
      {session.has('companyW') ? <Lists /> : <Notice icon={LockClosedRegular} title={t('reason.role')} />}
    </AccountPage>
  );
});
