import {
  Button,
  CounterBadge,
  Link,
  Popover,
  PopoverSurface,
  PopoverTrigger,
  Tooltip,
} from '@fluentui/react-components';
import { AlertRegular, DismissRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Actor } from '../../contracts/actor';
import type { Notification } from '../../contracts/api/notifications';
import { COMMANDS } from '../../core';
import { I18N, SESSION, type Translator } from '../../services';
import { Banner, List, Row, Stack, useRun, useService, useT } from '../kit';
import { VariantIcon } from '../shell/feedback';
import { dismissNotifications, NOTIFICATIONS, toggleNotifications } from './notifications';
import styles from './notifications.module.css';

/** Nothing for the reader's own work in the workbench, or for Plinth's. */
function describeActor(i18n: Translator, actor: Actor | undefined, reader: string | undefined): string | undefined {
  if (actor?.type === 'key') return i18n.t('notifications.byKey', { name: actor.key.name });
  if (actor?.type === 'link')
    return i18n.t(actor.link.name ? 'notifications.byNamedLink' : 'notifications.byLink', { name: actor.link.name });
  return actor?.type === 'member' && actor.member.id !== reader ? actor.member.name : undefined;
}

/** Plain text where the command cannot run, as when its plugin is off. */
const CommandLink = observer(function CommandLink({
  link,
  children,
}: {
  link: Notification['link'];
  children: ReactNode;
}): ReactNode {
  const commands = useService(COMMANDS);
  const run = useRun();
  const command = link && commands.find(link.command);
  if (!command || commands.whyNot(command)) return children;
  const visit = (): void => {
    run(toggleNotifications);
    run(command, link.args);
  };
  return <Link onClick={visit}>{children}</Link>;
});

const Item = observer(function Item({ item, unseen }: { item: Notification; unseen: boolean }): ReactNode {
  const i18n = useService(I18N);
  const { user } = useService(SESSION);
  const run = useRun();
  const { id, kind, variant, model, time } = item;
  const message = item.details.map((detail) => i18n.t(detail)).join('\n');
  const outcome = variant === 'error' ? 'failed' : 'done';
  const title = item.title
    ? i18n.t(item.title)
    : i18n.optional(`notifications.${kind}.${outcome}`, i18n.t(`notifications.job.${outcome}`));
  const by = describeActor(i18n, item.actor, user?.sub);
  return (
    <li data-unseen={unseen}>
      <VariantIcon variant={variant} />
      <Stack gap="XXS" align="start">
        <strong>
          <CommandLink link={item.link}>{title}</CommandLink>
        </strong>
        {model && (
          <CommandLink link={{ command: 'model.open', args: { model: model.id } }}>
            <bdi>{model.name}</bdi>
          </CommandLink>
        )}
        {message && (
          <p dir="auto" title={message}>
            {message}
          </p>
        )}
        <small>
          <time dateTime={time} title={i18n.dateTime(time)}>
            {i18n.relative(time)}
          </time>
          {by && (
            <>
              {' '}
              · <bdi>{by}</bdi>
            </>
          )}
        </small>
      </Stack>
      <Button
        appearance="subtle"
        size="small"
        icon={<DismissRegular />}
        aria-label={i18n.t('common.dismiss')}
        onClick={() => run(dismissNotifications, { id })}
      />
    </li>
  );
});

export const NotificationsButton = observer(function NotificationsButton({ size }: { size?: 'small' }): ReactNode {
  const { isOpen, items, unseen, failure } = useService(NOTIFICATIONS);
  const run = useRun();
  const t = useT();
  const title = t(toggleNotifications.id);
  const colour = unseen.some(({ variant }) => variant === 'error') ? 'danger' : 'brand';
  return (
    <Popover
      open={isOpen}
      onOpenChange={(_, { open }) => open !== isOpen && run(toggleNotifications)}
      trapFocus
      positioning={{ align: 'end', position: size ? 'above' : 'below' }}
    >
      <PopoverTrigger disableButtonEnhancement>
        <Tooltip
          content={unseen.length ? t('notifications.unseen', { count: unseen.length }) : title}
          relationship="label"
        >
          <Button
            appearance="subtle"
            size={size}
            className={styles.bell}
            icon={
              <>
                <AlertRegular />
                {unseen.length > 0 && <CounterBadge dot color={colour} className={styles.dot} />}
              </>
            }
          />
        </Tooltip>
      </PopoverTrigger>
      <PopoverSurface className={styles.surface} aria-label={title}>
        <Row as="header" justify="space-between">
          <h2>{title}</h2>
          <Button
            appearance="subtle"
            size="small"
            disabledFocusable={!items.length}
            onClick={() => run(dismissNotifications)}
          >
            {t('notifications.dismissAll')}
          </Button>
        </Row>
        {failure && <Banner intent="error">{t(failure)}</Banner>}
        {items.length > 0 ? (
          <List gap="XXS">
            {items.map((item) => (
              <Item key={item.id} item={item} unseen={unseen.includes(item)} />
            ))}
          </List>
        ) : (
          !failure && <p className={styles.none}>{t('notifications.none')}</p>
        )}
      </PopoverSurface>
    </Popover>
  );
});
