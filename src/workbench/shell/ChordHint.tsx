import { Portal } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import { COMMANDS, KEYMAP, keycapsOf } from '../../core';
import { Keycaps, Row, ServicesContext, useT } from '../kit';
import { callLabel } from '../kit/call-labels';
import styles from './chord-hint.module.css';

/** After the first stroke of a chord: the strokes that can follow, and what each does. */
export const ChordHint = observer(function ChordHint(): ReactNode {
  const get = useContext(ServicesContext);
  const t = useT();
  const keymap = get(KEYMAP);
  const { pending, apple } = keymap;
  if (!pending.length) return null;
  const usable = keymap
    .startingWith(pending)
    .filter(({ when, command }) => (!when || when(get) === true) && !get(COMMANDS).whyNot(command))
    .toReversed();
  return (
    <Portal>
      <div className={styles.hint} role="status">
        <p>
          <Keycaps keys={keycapsOf(pending, apple)} /> {t('chord.waiting')}
        </p>
        <ul>
          {usable.map(({ strokes, command, args }, at) => (
            <Row as="li" key={at} gap="M" justify="space-between">
              <span>{callLabel(get, command, args)}</span>
              <Keycaps keys={keycapsOf(strokes.slice(pending.length), apple)} />
            </Row>
          ))}
        </ul>
      </div>
    </Portal>
  );
});
