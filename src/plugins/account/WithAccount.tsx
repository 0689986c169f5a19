import { ErrorCircleRegular, LockClosedRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { SESSION } from '../../services';
import { Banner, CommandButton, Notice, useService, useT, Waiting } from '../../workbench/kit';
import { ACCOUNT, type AccountData } from './account';
import { refresh } from './actions';

/** Shows no form until the real values are here, so that blanks never overwrite them. */
export const WithAccount = observer(function WithAccount({
  children,
}: {
  children(data: AccountData): ReactNode;
}): ReactNode {
  const { data, failure } = useService(ACCOUNT);
  const session = useService(SESSION);
  const t = useT();
  const retry = <CommandButton command={refresh} label={t('common.retry')} size={data ? 'small' : 'medium'} />;
  // A saved layout may hold the panel after its user has stopped being an admin.
  if (!session.has('companyW')) return <Notice icon={LockClosedRegular} title={t('reason.role')} />;
  if (!data && !failure) return <Waiting label={t('common.loading')} />;
  if (!data) {
    return (
      <Notice icon={ErrorCircleRegular} title={t('account.failed')} text={failure} failed>
        {retry}
      </Notice>
    );
  }
  return (
    <>
      {failure && (
        <Banner intent="error">
          {failure} {retry}
        </Banner>
      )}
      {children(data)}
    </>
  );
});
