import { Badge } from '@fluentui/react-components';
import { ArrowClockwiseRegular, DeleteRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { newWebhookSchema, WEBHOOK_EVENTS, type Delivery, type Webhook } from './contract/webhooks';
import { COMMANDS } from '../../core';
import { I18N } from '../../services';
import {
  AccountCard,
  CommandButton,
  Form,
  List,
  Row,
  ruleOf,
  Stack,
  SubmitButton,
  TextField,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { addWebhook, removeWebhook, send } from './actions';
import styles from './automation.module.css';
import { CheckboxGroup, checkedValues } from './CheckboxGroup';
import { Secret } from './Secret';

const COLOURS = { pending: 'warning', delivered: 'success', failed: 'danger' } as const;

const DeliveryRow = observer(function DeliveryRow({
  webhook,
  delivery,
}: {
  webhook: string;
  delivery: Delivery;
}): ReactNode {
  const i18n = useService(I18N);
  const { id, type, modelName, state, attempts, status, errorDetail, createdTime, nextTime } = delivery;
  const { t } = i18n;
  const facts = [
    i18n.dateTime(createdTime),
    status ? `HTTP ${status}` : errorDetail && t(errorDetail),
    attempts > 1 && t('automation.attempts', { attempts }),
    nextTime && t('automation.next', { when: i18n.dateTime(nextTime) }),
  ];
  return (
    <li>
      <Badge appearance="tint" color={COLOURS[state]}>
        {t(`automation.state.${state}`)}
      </Badge>
      <Stack gap="None">
        <span>
          <code dir="ltr">{type}</code> <bdi>{modelName}</bdi>
        </span>
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </Stack>
      <CommandButton
        command={send}
        args={{ webhook, delivery: id }}
        label={t('automation.sendAgain')}
        icon={ArrowClockwiseRegular}
        iconOnly
        size="small"
        appearance="subtle"
      />
    </li>
  );
});

const WebhookRow = observer(function WebhookRow({ id, url, events, switchedOffTime, deliveries }: Webhook): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  const args = { webhook: id };
  return (
    <Row as="li" gap={['MNudge', 'S']} wrap className={styles.item}>
      <div>
        <Row gap={['XS', 'S']} wrap className={styles.title}>
          <bdi dir="ltr">{url}</bdi>
          {switchedOffTime && (
            <Badge appearance="tint" color="danger">
              {t('automation.off')}
            </Badge>
          )}
        </Row>
        <small>{events.map((event) => t(`automation.field.events.${event}`)).join(' · ')}</small>
        {switchedOffTime && (
          <p>
            <small>{t('automation.off.about', { when: i18n.dateTime(switchedOffTime) })}</small>
          </p>
        )}
      </div>
      <CommandButton
        command={send}
        args={args}
        label={t(switchedOffTime ? 'automation.switchOn' : send.id)}
        size="small"
      />
      <CommandButton
        command={removeWebhook}
        args={args}
        icon={DeleteRegular}
        iconOnly
        size="small"
        appearance="subtle"
      />
      <Secret id={id} label={t('automation.secret')} />
      {deliveries.length > 0 && (
        <List gap="None" className={styles.deliveries} aria-label={t('automation.deliveries')}>
          {deliveries.map((delivery) => (
            <DeliveryRow key={delivery.id} webhook={id} delivery={delivery} />
          ))}
        </List>
      )}
    </Row>
  );
});

const NewWebhook = observer(function NewWebhook(): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm(
    { url: '', events: 'model.published model.failed' },
    {
      url: ruleOf(newWebhookSchema.shape.url, { required: 'automation.urlRequired' }),
      events: (events) => (events ? undefined : 'automation.eventRequired'),
    },
    ({ url, events }) => commands.execute(addWebhook, { url, events: checkedValues(WEBHOOK_EVENTS, events) }),
    { reset: true },
  );
  return (
    <Form {...form}>
      <TextField
        {...form.field('url')}
        label={t('automation.field.url')}
        size="medium"
        type="url"
        autoComplete="off"
        dir="ltr"
      />
      <Row gap={['S', 'L']} align="end" justify="end" wrap>
        <CheckboxGroup field={form.field('events')} all={WEBHOOK_EVENTS} />
        <SubmitButton busy={form.busy} size="medium">
          {t('automation.addWebhook')}
        </SubmitButton>
      </Row>
    </Form>
  );
});

export const Webhooks = observer(function Webhooks({ webhooks }: { webhooks: Webhook[] }): ReactNode {
  const t = useT();
  return (
    <AccountCard title={t('automation.webhooks')} about={t('automation.webhooks.about')}>
      {webhooks.length > 0 && (
        <List gap="None" className={styles.list}>
          {webhooks.map((webhook) => (
            <WebhookRow key={webhook.id} {...webhook} />
          ))}
        </List>
      )}
      <NewWebhook />
    </AccountCard>
  );
});
