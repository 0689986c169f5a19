import { Button, Link, Tooltip, type ButtonProps } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { COMMANDS, KEYMAP, THEN, type Command, type Fields } from '../../core';
import { MESSAGES } from '../../services';
import styles from './buttons.module.css';
import type { Icon } from './contributions';
import { useRefusal, useRun, useService, useT } from './hooks';
import { go } from './navigation';

interface CommandButtonProps extends Pick<ButtonProps, 'appearance' | 'size' | 'className'> {
  command: Command;
  args?: Fields;
  icon?: Icon;
  /** In place of the command's title. */
  label?: string;
  /** The label shows only as a tooltip. */
  iconOnly?: boolean;
}

/** Runs a command. While it cannot, the button is off and its tooltip says why. */
export const CommandButton = observer(function CommandButton({
  command,
  args,
  icon: Picture,
  label,
  iconOnly,
  ...look
}: CommandButtonProps): ReactNode {
  const commands = useService(COMMANDS);
  const keymap = useService(KEYMAP);
  const messages = useService(MESSAGES);
  const t = useT();
  const [busy, setBusy] = useState(false);
  const title = label ?? t(command.id);
  const reason = useRefusal(command);
  const keys = keymap.keycaps(command, args);
  const click = (): void => {
    setBusy(true);
    commands
      .execute(command, args)
      .catch(messages.showError)
      .finally(() => setBusy(false));
  };
  const button = (
    <Button
      {...look}
      icon={Picture && <Picture />}
      aria-label={iconOnly ? title : undefined}
      disabledFocusable={busy || reason !== undefined}
      onClick={click}
    >
      {iconOnly ? undefined : title}
    </Button>
  );
  const hint = (
    <>
      {reason ?? title} {!reason && keys && <Keycaps keys={keys} />}
    </>
  );
  return (
    <Tooltip content={hint} relationship="inaccessible" visible={iconOnly || reason || keys ? undefined : false}>
      {button}
    </Tooltip>
  );
});

export function Keycaps({ keys }: { keys: readonly string[] }): ReactNode {
  return (
    <span className={styles.keys} dir="ltr">
      {/* The spaces take no room, and keep the keys apart in the text. */}
      {keys.flatMap((key, at) => [at ? ' ' : '', key === THEN ? <i key={at}>{THEN}</i> : <kbd key={at}>{key}</kbd>])}
    </span>
  );
}

/** The props of a real link, which a new tab can open, that runs `navigation.go` on a plain click. */
export function useLink(): (path: string) => { href: string; onClick(event: MouseEvent): void } {
  const run = useRun();
  return (path) => ({
    href: path,
    onClick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      run(go, { path });
    },
  });
}

export function PathLink({ path, children }: { path: string; children: ReactNode }): ReactNode {
  return <Link {...useLink()(path)}>{children}</Link>;
}

/** Opens a page of the manual in a new tab. */
export function ManualLink({ page, children }: { page: string; children: ReactNode }): ReactNode {
  return (
    <Link href={`/manual/${page}`} target="_blank">
      {children}
    </Link>
  );
}

export function Tiles({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.tiles}>{children}</div>;
}

/** A large card that opens a path or runs a command. */
export const Tile = observer(function Tile({
  icon: Picture,
  title,
  text,
  to,
}: {
  icon: Icon;
  title: string;
  text: string;
  to: string | Command;
}): ReactNode {
  const link = useLink();
  const run = useRun();
  const content = (
    <>
      <span className={styles.badge}>
        <Picture />
      </span>
      <strong>{title}</strong>
      <span>{text}</span>
    </>
  );
  if (typeof to === 'string')
    return (
      <a className={styles.tile} {...link(to)}>
        {content}
      </a>
    );
  return (
    <button type="button" className={styles.tile} onClick={() => run(to)}>
      {content}
    </button>
  );
});
