import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { SESSION } from '../../services';
import {
  Banner,
  Form,
  NAVIGATION,
  PathLink,
  PlainPage,
  SubmitButton,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { Invited } from './Invited';
import { join } from './password-actions';

/** An invitation, for someone who has an account. */
export default observer(function Join(): ReactNode {
  const commands = useService(COMMANDS);
  const { user } = useService(SESSION);
  const t = useT();
  const invitation = useService(NAVIGATION).visit?.params.token ?? '';
  const form = useForm({}, {}, () => commands.execute(join, { invitation }));
  return (
    <Invited token={invitation}>
      {({ company, email, role }) => (
        <PlainPage
          title={t('auth.join.title', { company })}
          about={t('auth.join.about', { email, role: t(`role.${role}`) })}
          footer={<PathLink path="/logout">{t('auth.otherAccount')}</PathLink>}
        >
          <Form {...form}>
            {user?.companyId && user.email === email && !form.failure && (
              <Banner intent="warning">{t('auth.join.leaves')}</Banner>
            )}
            <SubmitButton busy={form.busy}>{t('auth.join')}</SubmitButton>
          </Form>
        </PlainPage>
      )}
    </Invited>
  );
});
