import { Button, Field, Input, Textarea } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useId, useState, type ReactNode } from 'react';
import { writeMacro } from './contract/macro';
import { toMessage } from '../../contracts/message';
import { COMMANDS } from '../../core';
import { Banner, CommandButton, ManualLink, useForm, useRun, useService, useT } from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { close, save } from './actions';
import type { Edited } from './editing';
import styles from './macros.module.css';

/** Matches the macro's own `name`, provided that it comes before the steps. */
const NAME = /^(\s*\{[^[{]*?"name"\s*:\s*)("(?:[^"\\\n]|\\.)*")/;

function nameIn(json: string): string | undefined {
  try {
    return JSON.parse(NAME.exec(json)![2]!) as string;
  } catch {
    return undefined;
  }
}

export const EditDialog = observer(function EditDialog({ macro, stored }: Edited): ReactNode {
  const commands = useService(COMMANDS);
  const run = useRun();
  const t = useT();
  const id = useId();
  const [original] = useState(() => writeMacro(macro));
  const form = useForm(
    { json: original },
    { json: (json) => (nameIn(json)?.trim() === '' ? 'macros.nameRequired' : undefined) },
    ({ json }) => commands.execute(save, { json, id: stored?.id, revision: stored?.revision }),
  );
  const { value, error, onChange } = form.field('json');
  const name = nameIn(value);
  const unsaved = !stored || value !== original;
  return (
    <Modal
      title={t(stored ? 'macros.edit.title' : 'macros.save')}
      onClose={() => run(close, { unsaved })}
      actions={
        <>
          <CommandButton command={close} args={{ unsaved }} label={t('common.cancel')} />
          <Button type="submit" form={id} appearance="primary" disabledFocusable={form.busy}>
            {t('macros.save')}
          </Button>
        </>
      }
    >
      <form id={id} className={styles.form} noValidate onSubmit={form.onSubmit}>
        <Field label={t('macros.field.name')} required validationMessage={error && t(error)}>
          <Input
            dir="auto"
            maxLength={100}
            disabled={name === undefined}
            value={name ?? ''}
            onChange={(_, typed) =>
              onChange(value.replace(NAME, (_all, head: string) => head + JSON.stringify(typed.value)))
            }
          />
        </Field>
        <Field
          label={t('macros.field.json')}
          hint={<ManualLink page="batches#macros">{t('macros.manual')}</ManualLink>}
        >
          <Textarea
            className={styles.json}
            dir="ltr"
            spellCheck={false}
            resize="vertical"
            value={value}
            onChange={(_, typed) => onChange(typed.value)}
          />
        </Field>
        {form.failure && <Banner intent="error">{t(toMessage(form.failure))}</Banner>}
      </form>
    </Modal>
  );
});
