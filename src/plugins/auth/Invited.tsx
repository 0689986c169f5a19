import { Spinner } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { EndpointResult } from '../../contracts/api/endpoint';
import { readInvitation } from '../../contracts/api/team';
import { SESSION } from '../../services';
import { Banner, PlainPage, useQuery, useService, useT } from '../../workbench/kit';
import { DashboardButton, SignInButton } from './links';

type Invitation = EndpointResult<typeof readInvitation>;

/** Reads an invitation for its page, or says why it cannot be used. */
export const Invited = observer(function Invited({
  token,
  children,
}: {
  token: string;
  children(invitation: Invitation): ReactNode;
}): ReactNode {
  const { user } = useService(SESSION);
  const t = useT();
  const { data, error } = useQuery(readInvitation, { body: { token } }, { poll: () => false });
  // After any other failure of a refetch, the form stays with what was typed into it.
  if (data && error?.code !== 'account.invitationExpired') return children(data);
  return (
    <PlainPage title={t('auth.invitation')}>
      {error ? <Banner intent="error">{t(error)}</Banner> : <Spinner size="small" label={t('auth.confirming')} />}
      {error && (user ? <DashboardButton /> : <SignInButton />)}
    </PlainPage>
  );
});
