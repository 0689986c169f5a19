import { Button, Field, Input, Tooltip } from '@fluentui/react-components';
import { CopyRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import type { Resolve } from '../../core';
import { I18N, MESSAGES } from '../../services';
import { ServicesContext, useT } from './hooks';
import styles from './sharing.module.css';
import { Row, Stack } from './stacks';

interface CopyOptions {
  /** The message, in place of "Copied to clipboard". */
  done?: string;
  /** Brings the field that holds the text on screen, for copying by hand. */
  reveal?(): unknown;
}

/** Long enough for a lazy panel or a dialog to appear and settle its own focus. */
const REVEAL_MS = 400;

/** There is no clipboard on plain HTTP, and a browser may refuse it anywhere. The field with the text is then selected. */
export async function copyText(get: Resolve, text: string, { done, reveal }: CopyOptions = {}): Promise<void> {
  const messages = get(MESSAGES);
  const { t } = get(I18N);
  try {
    await navigator.clipboard.writeText(text);
    messages.show('success', done ?? t('common.copied'));
  } catch {
    if (reveal) {
      await reveal();
      await new Promise((resolve) => setTimeout(resolve, REVEAL_MS));
    }
    const fields = document.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>('[data-copyable]');
    const field = [...fields].findLast(({ value }) => value === text);
    field?.focus();
    field?.select();
    messages.show('info', t('common.copyByHand'));
  }
}

/** One line to copy, such as a link. */
export const CopyField = observer(function CopyField({
  label,
  value,
  hint,
}: {
  label: string;
  value: string;
  hint?: string;
}): ReactNode {
  const get = useContext(ServicesContext);
  const t = useT();
  const button = (
    <Tooltip content={t('common.copy')} relationship="label">
      <Button size="small" appearance="transparent" icon={<CopyRegular />} onClick={() => void copyText(get, value)} />
    </Tooltip>
  );
  return (
    <Field label={label} hint={hint}>
      <Input className={styles.line} dir="ltr" readOnly data-copyable value={value} contentAfter={button} />
    </Field>
  );
});

/** Code to paste elsewhere. */
export const Snippet = observer(function Snippet({ label, value }: { label: string; value: string }): ReactNode {
  const get = useContext(ServicesContext);
  const t = useT();
  const copy = (): void => void copyText(get, value, { done: t('common.snippetCopied') });
  return (
    <Stack gap="None" className={styles.snippet}>
      <Row as="header" gap="M" justify="space-between">
        <span>{label}</span>
        <Button size="small" appearance="primary" icon={<CopyRegular />} onClick={copy}>
          {t('common.copy')}
        </Button>
      </Row>
      <textarea aria-label={label} dir="ltr" readOnly data-copyable rows={value.split('\n').length} value={value} />
    </Stack>
  );
});
