import { ErrorCircleRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, type ComponentProps, type ReactNode } from 'react';
import type { Billing } from '../../contracts/billing';
import { SESSION } from '../../services';
import {
  AccountPage,
  Banner,
  CommandButton,
  ManualLink,
  NAVIGATION,
  Notice,
  useRun,
  useService,
  useT,
  Waiting,
} from '../../workbench/kit';
import { reload } from './actions';
import { WALLET } from './wallet';

interface Props extends Omit<ComponentProps<typeof AccountPage>, 'children'> {
  body: (props: { billing: Billing }) => ReactNode;
}

/** Loads the plan and the credits for a page, and says why the user cannot pay if they cannot. */
export const BillingPage = observer(function BillingPage({ body: Body, ...page }: Props): ReactNode {
  const wallet = useService(WALLET);
  const session = useService(SESSION);
  const { visit } = useService(NAVIGATION);
  const { billing, failure } = wallet;
  const run = useRun();
  const t = useT();
  const visited = visit?.pathname === page.path && visit;
  useEffect(() => {
    const load = (): void => run(reload);
    if (visited || !wallet.billing) load();
    // Credits are paid for in another tab, and Back from Stripe may bring this page out of the browser's cache.
    window.addEventListener('focus', load);
    return () => window.removeEventListener('focus', load);
  }, [run, wallet, visited]);

  if (!billing)
    return (
      <AccountPage {...page}>
        {failure ? (
          <Notice failed icon={ErrorCircleRegular} title={t('billing.failed')} text={failure}>
            <CommandButton command={reload} label={t('common.retry')} />
          </Notice>
        ) : (
          <Waiting />
        )}
      </AccountPage>
    );
  return (
    <AccountPage {...page}>
      {failure && <Banner intent="error">{failure}</Banner>}
      {!billing.payments ? (
        <Banner intent="info">
          {t('billing.off')} <ManualLink page="billing">{t('billing.off.manual')}</ManualLink>
        </Banner>
      ) : (
        !session.has('companyW') && <Banner intent="info">{t('billing.adminsOnly')}</Banner>
      )}
      <Body billing={billing} />
    </AccountPage>
  );
});
