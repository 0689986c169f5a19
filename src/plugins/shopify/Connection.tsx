import { CheckmarkCircleFilled } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { credentialsSchema } from './contract/endpoints';
import type { Store } from './contract/shopify';
import { COMMANDS } from '../../core';
import {
  Banner,
  CommandButton,
  Form,
  Row,
  ruleOf,
  SubmitButton,
  TextField,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { connect, connectApp, disconnect } from './set-up-actions';
import styles from './shopify.module.css';

const RULES = {
  clientId: ruleOf(credentialsSchema.shape.clientId),
  clientSecret: ruleOf(credentialsSchema.shape.clientSecret),
};

const Credentials = observer(function Credentials(): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm({ clientId: '', clientSecret: '' }, RULES, (values) => commands.execute(connectApp, values));
  const field = { size: 'medium', dir: 'ltr', autoComplete: 'off' } as const;
  return (
    <Form {...form}>
      <TextField {...form.field('clientId')} {...field} label={t('shopify.field.clientId')} />
      <TextField
        {...form.field('clientSecret')}
        {...field}
        type="password"
        label={t('shopify.field.clientSecret')}
        hint={t('shopify.encrypted')}
      />
      <div>
        <SubmitButton size="medium" busy={form.busy} disabled={commands.whyNot(connectApp) !== undefined}>
          {t(connectApp.id)}
        </SubmitButton>
      </div>
    </Form>
  );
});

export const Connection = observer(function Connection({ store: { connection, offer } }: { store: Store }): ReactNode {
  const t = useT();
  if (connection?.state === 'connected') {
    return (
      <Row wrap gap={['S', 'M']} className={styles.connected}>
        <CheckmarkCircleFilled />
        <div>
          <strong>{t('shopify.connectedTo', { name: connection.name })}</strong>
          <p>{t(`shopify.by.${connection.method}`)}</p>
        </div>
        <CommandButton command={disconnect} label={t('shopify.disconnect.short')} size="small" />
      </Row>
    );
  }
  if (!offer.enabled) return null;
  return (
    <>
      {connection && <Banner intent="warning">{t(`shopify.connection.${connection.state}`)}</Banner>}
      {offer.oauth ? (
        <>
          <div>
            <CommandButton command={connect} appearance="primary" />
          </div>
          <details className={styles.more}>
            <summary>{t('shopify.customApp')}</summary>
            <Credentials />
          </details>
        </>
      ) : (
        <Credentials />
      )}
    </>
  );
});
