import { observer } from 'mobx-react-lite';
import { useEffect, type ComponentProps, type ReactNode } from 'react';
import type { Billing } from './contract/billing';
import { SESSION } from '../../services';
import { AccountPage, Banner, ManualLink, NAVIGATION, useRun, useService, useT, WithQuery } from '../../workbench/kit';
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
  const { data, error } = wallet.billing;
  const run = useRun();
  const t = useT();
  const visited = visit?.pathname === page.path && visit;
  useEffect(() => {
    const load = (): void => run(reload);
    if (visited || !wallet.billing.data) load();
    // Credits are paid for in another tab, and Back from Stripe may bring this page out of the browser's cache.
    window.addEventListener('focus', load);
    return () => window.removeEventListener('focus', load);
  }, [run, wallet, visited]);

  const plan = data?.plan;
  useEffect(() => {
    // The user's claims name the plan too. If this refresh fails, the next one catches up.
    if (plan && plan !== session.user?.plan) session.refresh().catch(() => undefined);
  }, [session, plan]);

  return (
    <AccountPage {...page}>
      <WithQuery query={{ data, error: error ?? wallet.stripeError }} failed={t('billing.failed')} retry={reload}>
        {(billing) => (
          <>
            {!billing.payments ? (
              <Banner intent="info">
                {t('billing.off')} <ManualLink page="billing">{t('billing.off.manual')}</ManualLink>
              </Banner>
            ) : (
              !session.has('companyW') && <Banner intent="info">{t('billing.adminsOnly')}</Banner>
            )}
            <Body billing={billing} />
          </>
        )}
      </WithQuery>
    </AccountPage>
  );
});
