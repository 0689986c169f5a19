import { LockClosedRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { SESSION } from '../../services';
import { AccountPage, ManualLink, Notice, useService, useT, WithQuery } from '../../workbench/kit';
import { refresh } from './actions';
import { AUTOMATION, PATH } from './automation';
import { Keys } from './Keys';
import { Webhooks } from './Webhooks';

const Lists = observer(function Lists(): ReactNode {
  const { keys, webhooks } = useService(AUTOMATION);
  const t = useT();
  // Read both before either has data, so that they are fetched in parallel.
  const keyList = keys.data;
  const webhookList = webhooks.data;
  const both = { data: keyList && webhookList && { keyList, webhookList }, error: keys.error ?? webhooks.error };
  return (
    <WithQuery query={both} failed={t('automation.failed')} retry={refresh}>
      {(data) => (
        <>
          <Keys keys={data.keyList.items} />
          <Webhooks webhooks={data.webhookList.items} />
        </>
      )}
    </WithQuery>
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
