import { Field, Input } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { splitName } from '../../contracts/company';
import { PLUGINS } from '../../core';
import { SESSION } from '../../services';
import { AccountCard, AccountPage, byOrder, CommandButton, useService, useT } from '../../workbench/kit';
import { ACCOUNT, GENERAL_PATH } from './account';
import styles from './account.module.css';
import { ButtonRow } from './ButtonRow';
import { CompanyForm } from './CompanyForm';
import { Meters } from './Meters';
import { WithAccount } from './WithAccount';

/** Other plugins add to it with buttons of the place `profile`. */
const Profile = observer(function Profile(): ReactNode {
  const { user } = useService(SESSION);
  const plugins = useService(PLUGINS);
  const t = useT();
  const { displayName = '', email = '' } = user ?? {};
  const [firstName, lastName] = splitName(displayName === email ? '' : displayName);
  const buttons = plugins.all('buttons').filter(({ place }) => place === 'profile');
  return (
    <AccountCard title={t('account.profile')}>
      <div className={styles.profile}>
        {Object.entries({ firstName, lastName, email }).map(([name, value]) => (
          <Field key={name} label={t(`account.field.${name}`)}>
            <Input readOnly appearance="filled-darker" dir="auto" value={value} />
          </Field>
        ))}
      </div>
      <ButtonRow>
        {buttons.toSorted(byOrder).map(({ command, args, icon }) => (
          <CommandButton key={command.id} command={command} args={args} icon={icon} />
        ))}
      </ButtonRow>
    </AccountCard>
  );
});

export default observer(function GeneralPanel(): ReactNode {
  const account = useService(ACCOUNT);
  const t = useT();
  return (
    <AccountPage path={GENERAL_PATH} title={t('account.general')} about={t('account.general.lead')}>
      <WithAccount queries={[account.company, account.usage]}>
        {(company, usage) => (
          <>
            <AccountCard
              title={t('account.usage')}
              about={t('account.usage.about', { plan: t(`account.plan.${usage.plan}`) })}
            >
              <Meters usage={usage} />
            </AccountCard>
            <AccountCard title={t('account.company')}>
              <CompanyForm company={company} />
            </AccountCard>
            <Profile />
          </>
        )}
      </WithAccount>
    </AccountPage>
  );
});
