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
import { SECURITY_PATH } from './account';
import styles from './account.module.css';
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
  const t = useT();
  return (
    <AccountPage path={SECURITY_PATH} title={t('account.security')} about={t('account.security.lead')}>
      <WithAccount>
        {({ company, frameDomains }) => (
          <>
            <FrameDomains domains={frameDomains} />
            <AccountCard title={t('account.export.title')} about={t('account.export.about')}>
              <div className={styles.buttons}>
                <p>{t('account.export.secrets')}</p>
                <CommandButton command={exportData} icon={ArrowDownloadRegular} />
              </div>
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
