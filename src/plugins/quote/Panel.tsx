import { CheckmarkCircleRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { asksForAny } from './contract/quote';
import { COMMANDS } from '../../core';
import { SESSION } from '../../services';
import {
  Banner,
  CommandButton,
  Form,
  go,
  HOME,
  NAVIGATION,
  Notice,
  Page,
  Row,
  SubmitButton,
  useForm,
  useService,
  useT,
  type Visit,
} from '../../workbench/kit';
import { send } from './actions';
import { Bands, NO_QUANTITIES } from './Bands';
import styles from './quote.module.css';

export default observer(function Panel(): ReactNode {
  const commands = useService(COMMANDS);
  const { user } = useService(SESSION);
  const { visit } = useService(NAVIGATION);
  const t = useT();
  const [quantities, setQuantities] = useState(NO_QUANTITIES);
  // The thank-you notice shows for this visit only. The next visit starts a new request.
  const [sent, setSent] = useState<{ during?: Visit }>();
  const form = useForm({}, {}, async () => {
    await commands.execute(send, quantities);
    setQuantities(NO_QUANTITIES);
    setSent({ during: visit });
  });
  const refusal = commands.whyNot(send);

  if (sent && sent.during === visit)
    return (
      <Notice
        icon={CheckmarkCircleRegular}
        title={t('quote.thanks')}
        text={t('quote.thanks.about', { email: user?.email ?? '' })}
      >
        <CommandButton command={go} args={{ path: HOME }} label={t('quote.dashboard')} appearance="primary" />
      </Notice>
    );
  return (
    <Page title={t('quote.title')} about={t('quote.about')}>
      <Form {...form}>
        {refusal && <Banner intent="info">{refusal}</Banner>}
        <Bands quantities={quantities} onChange={setQuantities} />
        <Row wrap gap="M" justify="space-between" className={styles.send}>
          <p>{t('quote.replyTo', { email: user?.email ?? '' })}</p>
          <SubmitButton busy={form.busy} disabled={!asksForAny(quantities) || refusal !== undefined}>
            {t('quote.submit')}
          </SubmitButton>
        </Row>
      </Form>
    </Page>
  );
});
