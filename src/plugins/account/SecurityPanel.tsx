import { Button } from '@fluentui/react-components';
import { ArrowDownloadRegular, DeleteRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { isNameOf, type Company } from '../../contracts/company';
import { COMMANDS } from '../../core';
import {
  AccountCard,
  AccountPage,
  CommandButton,
  Form,
  TextField,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { ACCOUNT, SECURITY_PATH } from './account';
import styles from './account.module.css';
import { ButtonRow } from './ButtonRow';
import { FrameDomains } from './FrameDomains';
import { exportData, removeCompany } from './security-actions';
import { WithAccount } from './WithAccount';

const DeleteForm = observer(function DeleteForm({ company }: { company: Company }): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm({ name: '' }, {}, (values) => commands.execute(removeCompany, values));
  return (
    <Form {...form}>
      <div className={styles.entry}>
        <TextField
          {...form.field('name')}
          label={t('account.field.name')}
          hint={t('account.erase.hint', { name: company.name })}
          autoComplete="off"
          size="medium"
          dir="auto"
        />
        <Button
          type="submit"
          className={styles.danger}
          icon={<DeleteRegular />}
          disabled={!isNameOf(company, form.values.name)}
          disabledFocusable={form.busy}
        >
          {t('account.deleteCompany')}
        </Button>
      </div>
    </Form>
  );
});

export default observer(function SecurityPanel(): ReactNode {
  const account = useService(ACCOUNT);
  const t = useT();
  return (
    <AccountPage path={SECURITY_PATH} title={t('account.security')} about={t('account.security.lead')}>
      <WithAccount queries={[account.company, account.framing]}>
        {(company, { domains }) => (
          <>
            <FrameDomains domains={domains} />
            <AccountCard title={t('account.export.title')} about={t('account.export.about')}>
              <ButtonRow note={t('account.export.secrets')}>
                <CommandButton command={exportData} icon={ArrowDownloadRegular} />
              </ButtonRow>
            </AccountCard>
            <AccountCard title={t('account.erase')} about={t('account.erase.about')}>
              <DeleteForm company={company} />
            </AccountCard>
          </>
        )}
      </WithAccount>
    </AccountPage>
  );
});
