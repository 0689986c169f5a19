import { Button, Input, Spinner, ToggleButton } from '@fluentui/react-components';
import { ChevronLeftRegular, ChevronRightRegular, DismissRegular, SelectObjectRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type FormEvent, type ReactNode } from 'react';
import { CommandButton, Row, Stack, useRefusal, useRun, useService, useT } from '../../workbench/kit';
import { CHOICE } from './choice';
import {
  chooseBy,
  choosePieces,
  clearChoice,
  drawBoxes,
  nextPiece,
  previousPiece,
  togglePiece,
} from './choose-actions';
import { bySchema } from './contract/step';
import { flip, split } from './mesh-actions';
import styles from './prepare.module.css';

const SMALL = { size: 'small', appearance: 'subtle' } as const;

const Tools = observer(function Tools(): ReactNode {
  const { by, boxes, busy } = useService(CHOICE);
  const run = useRun();
  const t = useT();
  return (
    <Row gap="XXS" align="start">
      <Row gap="XXS" wrap className={styles.grows}>
        {bySchema.options.map((option) => (
          <ToggleButton
            key={option}
            {...SMALL}
            checked={option === by}
            disabled={busy}
            onClick={() => run(chooseBy, { by: option })}
          >
            {t(`prepare.field.by.${option}`)}
          </ToggleButton>
        ))}
        <hr />
        <ToggleButton
          {...SMALL}
          icon={<SelectObjectRegular />}
          checked={boxes}
          disabled={busy}
          onClick={() => run(drawBoxes)}
        >
          {t('prepare.box')}
        </ToggleButton>
        <Row gap="None" className={styles.steps}>
          <CommandButton {...SMALL} command={previousPiece} icon={ChevronLeftRegular} iconOnly />
          <CommandButton {...SMALL} command={nextPiece} icon={ChevronRightRegular} iconOnly />
        </Row>
      </Row>
      <CommandButton
        {...SMALL}
        command={choosePieces}
        args={{ on: false }}
        label={t('prepare.close')}
        icon={DismissRegular}
        iconOnly
      />
    </Row>
  );
});

const Status = observer(function Status(): ReactNode {
  const { part, by, boxes, chosen, pointed, piecesOf, busy } = useService(CHOICE);
  const t = useT();
  const total = part === undefined ? 0 : (piecesOf?.(part, by).list.length ?? 0);
  const stepped = pointed?.stepped ? pointed : undefined;
  const isAll = chosen.size > 0 && chosen.size === total;
  function text(): string {
    if (busy) return t('prepare.working');
    if (stepped) return t('prepare.stepped', { number: stepped.piece + 1, total, chosen: chosen.size });
    if (isAll) return t(total === 1 && by === 'pieces' ? 'prepare.onePiece' : 'prepare.all');
    if (chosen.size) return t('prepare.chosen', { chosen: chosen.size, total });
    return t(boxes ? 'prepare.hint.box' : 'prepare.hint');
  }
  return (
    <Row gap="S" className={styles.status}>
      {busy && <Spinner size="extra-tiny" aria-hidden />}
      <span role="status" className={styles.grows}>
        {text()}
      </span>
      {stepped && !busy && (
        <CommandButton
          size="small"
          command={togglePiece}
          label={t(chosen.has(stepped.piece) ? 'prepare.remove' : 'prepare.add')}
        />
      )}
      {chosen.size > 0 && !busy && <CommandButton {...SMALL} command={clearChoice} label={t('prepare.clear.short')} />}
    </Row>
  );
});

const Actions = observer(function Actions(): ReactNode {
  const [name, setName] = useState('');
  const refusal = useRefusal(split);
  const run = useRun();
  const t = useT();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!refusal) run(split, { name: name.trim() || t('prepare.newPart') });
  };
  return (
    <Row as="form" gap="SNudge" wrap onSubmit={submit}>
      <Input
        className={styles.name}
        dir="auto"
        maxLength={100}
        aria-label={t('prepare.field.name')}
        placeholder={t('prepare.namePlaceholder')}
        value={name}
        onChange={(_, { value }) => setName(value)}
      />
      <Button type="submit" appearance="primary" disabledFocusable={refusal !== undefined}>
        {t('prepare.split.short')}
      </Button>
      <CommandButton command={flip} />
    </Row>
  );
});

/** Over the viewport while pieces are being chosen. */
export default observer(function ChoiceCard(): ReactNode {
  const { active, chosen } = useService(CHOICE);
  const t = useT();
  return (
    active && (
      <Stack gap="SNudge" className={styles.card} role="group" aria-label={t('prepare.choose')}>
        <Tools />
        <Status />
        {chosen.size > 0 && <Actions />}
      </Stack>
    )
  );
});
