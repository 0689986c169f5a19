import { Button, Field, Textarea } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, useState, type KeyboardEvent, type ReactNode } from 'react';
import { describeIssues } from '../../contracts/issues';
import { toMessage, type Message } from '../../contracts/message';
import { COMMANDS, isReserved, KEYMAP, keycapsOf, MAX_STROKES, strokesOf, type Command, type Fields } from '../../core';
import { Banner, callLabel, Keycaps, ServicesContext, useRun, useT } from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { bind, cancel, faultIn } from './actions';
import { callSchema } from './changes';
import styles from './keymap.module.css';
import type { View } from './view';

function readArguments(command: Command, text: string): { args?: Fields; fault?: Message } {
  try {
    const { data: args, error } = callSchema.shape.args.safeParse(text.trim() ? JSON.parse(text) : undefined);
    const fault = error ? describeIssues(error.issues) : faultIn(command, args);
    return fault ? { fault } : { args };
  } catch (error) {
    return { fault: toMessage(error) };
  }
}

/** Records a stroke or a chord, and shows what it would clash with before anything changes. */
export const RebindDialog = observer(function RebindDialog({
  replacing,
  ...call
}: NonNullable<View['rebinding']>): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const t = useT();
  const keymap = get(KEYMAP);
  const command = get(COMMANDS).find(call.command);
  const [strokes, setStrokes] = useState<string[]>([]);
  const [text, setText] = useState(call.args ? JSON.stringify(call.args) : '');
  if (!command) return null;

  const { args, fault } = readArguments(command, text);
  const names = Object.keys(command.args.shape);
  const reserved = strokes.some(isReserved);
  const clashes = strokes.length ? keymap.clashes({ strokes, command, args }) : [];
  const ready = strokes.length > 0 && !reserved && !fault;
  const accept = (exclusive: boolean): void =>
    run(bind, {
      command: command.id,
      args,
      key: strokes.join(' '),
      exclusive,
      replacing: replacing ? { ...call, key: replacing } : undefined,
    });

  const record = (event: KeyboardEvent): void => {
    const [stroke] = strokesOf(event.nativeEvent, keymap.apple);
    if (!stroke || stroke === 'escape' || /^(?:shift\+)?tab$/.test(stroke)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (stroke === 'enter' && strokes.length) return void (ready && accept(true));
    if (stroke === 'backspace' && strokes.length) setStrokes(strokes.slice(0, -1));
    else setStrokes(strokes.length < MAX_STROKES && !reserved ? [...strokes, stroke] : [stroke]);
  };
  const actions = (
    <>
      <Button onClick={() => run(cancel)}>{t('common.cancel')}</Button>
      {ready && clashes.length > 0 && <Button onClick={() => accept(false)}>{t('keymap.keepBoth')}</Button>}
      <Button appearance="primary" disabledFocusable={!ready} onClick={() => accept(true)}>
        {t(clashes.length ? 'keymap.takeOver' : 'keymap.accept')}
      </Button>
    </>
  );
  return (
    <Modal title={callLabel(get, command, args)} onClose={() => run(cancel)} actions={actions}>
      <div
        className={styles.recorder}
        role="textbox"
        tabIndex={0}
        data-records-keys
        aria-label={t('keymap.press')}
        aria-describedby="keymap-recording"
        aria-live="polite"
        onKeyDown={record}
      >
        {strokes.length ? <Keycaps keys={keycapsOf(strokes, keymap.apple)} /> : t('keymap.press')}
      </div>
      <p id="keymap-recording" className={styles.note}>
        {t('keymap.press.about')}
      </p>
      {reserved && <Banner intent="error">{t('keymap.reserved')}</Banner>}
      {clashes.length > 0 && (
        <Banner intent="warning">
          {t('keymap.taken')}
          <ul className={styles.taken}>
            {clashes.map((other, at) => (
              <li key={at}>
                {callLabel(get, other.command, other.args)} <Keycaps keys={keycapsOf(other.strokes, keymap.apple)} />
              </li>
            ))}
          </ul>
        </Banner>
      )}
      {names.length > 0 && (
        <Field
          label={t('keymap.field.args')}
          hint={fault ? undefined : t('keymap.args.about', { names: names.join(', ') })}
          validationMessage={fault && t(fault)}
        >
          <Textarea
            className={styles.json}
            dir="ltr"
            rows={2}
            spellCheck={false}
            placeholder={`{ "${names[0]}": … }`}
            value={text}
            onChange={(_, { value }) => setText(value)}
          />
        </Field>
      )}
    </Modal>
  );
});
