import { HistoryRegular, SaveRegular } from '@fluentui/react-icons';
import { untracked } from 'mobx';
import { observer } from 'mobx-react-lite';
import { useContext, useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { WORKSPACE } from '../../core';
import { I18N, OPEN_MODEL, PREFERENCES } from '../../services';
import {
  lengthUnit,
  List,
  Notice,
  Row,
  ServicesContext,
  Stack,
  useRun,
  useService,
  useT,
  WithModel,
} from '../../workbench/kit';
import { describeStep, jump } from './actions';
import styles from './history.module.css';

interface StepRowProps {
  position: number;
  /** Passed so that the row renders again when another step takes its position. */
  step: object | undefined;
  state: 'done' | 'current' | 'undone';
  saved: boolean;
}

const StepRow = observer(function StepRow({ position, step, state, saved }: StepRowProps): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const i18n = useService(I18N);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (state === 'current' && row.current?.checkVisibility({ visibilityProperty: true }))
      row.current.scrollIntoView({ block: 'nearest' });
  }, [state, step]);
  // Labels read the document untracked, so that a drag does not render the list. Only the language and the unit are
  // tracked.
  get(PREFERENCES).get(lengthUnit);
  const { title, detail } = untracked(() => describeStep(get, position));
  return (
    <Row
      as="li"
      gap="MNudge"
      ref={row}
      id={`history-step-${position}`}
      role="option"
      aria-selected={state === 'current'}
      data-state={state}
      onClick={() => run(jump, { step: position })}
    >
      <span className={styles.number}>{i18n.number(position)}</span>
      <Stack as="span" gap="None" align="start" className={styles.text}>
        <span>{title}</span> {detail && <bdi title={detail}>{detail}</bdi>}
      </Stack>
      {saved && <SaveRegular role="img" aria-label={i18n.t('history.saved')} title={i18n.t('history.saved')} />}
    </Row>
  );
});

const Steps = observer(function Steps(): ReactNode {
  const { scene } = useService(WORKSPACE);
  const { saved } = useService(OPEN_MODEL);
  const run = useRun();
  const t = useT();
  if (!scene?.history.steps.length)
    return <Notice icon={HistoryRegular} title={t('history.empty')} text={t('history.empty.about')} />;
  const { history } = scene;
  const { steps, position } = history;
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: position - 1, ArrowDown: position + 1, Home: 0, End: steps.length }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    if (step >= 0 && step <= steps.length) run(jump, { step });
  };
  return (
    <List
      as="ol"
      gap="None"
      className={styles.steps}
      role="listbox"
      tabIndex={0}
      data-takes-focus
      aria-label={t('history.field.step')}
      aria-activedescendant={`history-step-${position}`}
      onKeyDown={onKeyDown}
    >
      {[undefined, ...steps].map((step, at) => (
        <StepRow
          key={at}
          position={at}
          step={step}
          state={at < position ? 'done' : at === position ? 'current' : 'undone'}
          saved={history.stateAt(at) === saved}
        />
      ))}
    </List>
  );
});

export default function Panel(): ReactNode {
  return (
    <WithModel>
      <Steps />
    </WithModel>
  );
}
