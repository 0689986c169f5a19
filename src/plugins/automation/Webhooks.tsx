import { Badge } from '@fluentui/react-components';
import { ArrowClockwiseRegular, DeleteRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { newWebhookSchema, WEBHOOK_EVENTS, type Delivery, type Webhook } from '../../contracts/api/webhooks';
import { COMMANDS } from '../../core';
import { I18N } from '../../services';
import {
  AccountCard,
  CommandButton,
  Form,
  ruleOf,
  SubmitButton,
  TextField,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { addWebhook, removeWebhook, send } from './actions';
import styles from './automation.module.css';
import { Secret, ticked, Ticks } from './parts';

const COLOURS = { pending: 'warning', delivered: 'success', failed: 'danger' } as const;

const Sent = observer(function Sent({ webhook, delivery }: { webhook: string; delivery: Delivery }): ReactNode {
  const i18n = useService(I18N);
  const { id, type, modelName, state, attempts, status, error, createdTime, nextTime } = delivery;
  const { t } = i18n;
  const facts = [
    i18n.dateTime(createdTime),
    status ? `HTTP ${status}` : error && i18n.phrase(error),
    attempts > 1 && t('automation.attempts', { attempts }),
    nextTime && t('automation.next', { when: i18n.dateTime(nextTime) }),
  ];
  return (
    <li>
      <Badge appearance="tint" color={COLOURS[state]}>
        {t(`automation.state.${state}`)}
      </Badge>
      <div>
        <span>
          <code dir="ltr">{type}</code> <bdi>{modelName}</bdi>
        </span>
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </div>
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

const Hook = observer(function Hook({ id, url, events, deliveries }: Webhook): ReactNode {
  const t = useT();
  const args = { webhook: id };
  return (
    <li className={styles.item}>
      <div>
        <div className={styles.title}>
          <bdi dir="ltr">{url}</bdi>
        </div>
        <small>{events.map((event) => t(`automation.field.events.${event}`)).join(' · ')}</small>
      </div>
      <CommandButton command={send} args={args} size="small" />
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
        <ul className={styles.deliveries} aria-label={t('automation.deliveries')}>
          {deliveries.map((delivery) => (
            <Sent key={delivery.id} webhook={id} delivery={delivery} />
          ))}
        </ul>
      )}
    </li>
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
    ({ url, events }) => commands.execute(addWebhook, { url, events: ticked(WEBHOOK_EVENTS, events) }),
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
      <div className={styles.last}>
        <Ticks field={form.field('events')} all={WEBHOOK_EVENTS} />
        <SubmitButton busy={form.busy} size="medium">
          {t('automation.addWebhook')}
        </SubmitButton>
      </div>
    </Form>
  );
});

export const Webhooks = observer(function Webhooks({ webhooks }: { webhooks: Webhook[] }): ReactNode {
  const t = useT();
  return (
    <AccountCard title={t('automation.webhooks')} about={t('automation.webhooks.about')}>
      {webhooks.length > 0 && (
        <ul className={styles.list}>
          {webhooks.map((webhook) => (
            <Hook key={webhook.id} {...webhook} />
          ))}
        </ul>
      )}
      <NewWebhook />
    </AccountCard>
  );
});
