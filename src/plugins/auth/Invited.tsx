import { Spinner } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useEffect, useState, type ReactNode } from 'react';
import type { EndpointResult } from '../../contracts/api/endpoint';
import { readInvitation } from '../../contracts/api/team';
import { API, SESSION } from '../../services';
import { Banner, PlainPage, useService, useT } from '../../workbench/kit';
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
  const api = useService(API);
  const { user } = useService(SESSION);
  const t = useT();
  const [found, setFound] = useState<Invitation | Error>();
  useEffect(() => void api.call(readInvitation, { body: { token } }).then(setFound, setFound), [api, token]);
  if (found && !(found instanceof Error)) return children(found);
  return (
    <PlainPage title={t('auth.invitation')}>
      {found ? <Banner intent="error">{found.message}</Banner> : <Spinner size="small" label={t('auth.confirming')} />}
      {found && (user ? <DashboardButton /> : <SignInButton />)}
    </PlainPage>
  );
});
