import { Select } from '@fluentui/react-components';
import { PuzzleCubePieceRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { Fragment, type ReactNode } from 'react';
import { WORKSPACE, type Resolve } from '../../core';
import {
  ButtonRow,
  CommandButton,
  EditNumber,
  FieldRow,
  Section,
  useDerived,
  useRun,
  useService,
  useT,
  WithModel,
} from '../../workbench/kit';
import { partLabel } from '../details/api';
import { VIEWPORT } from '../viewport/api';
import { choosePieces, selectParts } from './choose-actions';
import { flip, splitAll } from './mesh-actions';
import { movePart, putBack } from './model';
import styles from './prepare.module.css';
import { partsToMove } from './selection';

const SEVERAL = 'several';

const keysToMove = (get: Resolve): number[] => partsToMove(get).map(({ key }) => key);
const allParts = (get: Resolve): { key: number; label: string }[] =>
  get(WORKSPACE).scene?.facts.parts.map((part) => ({ key: part.key, label: partLabel(get, part) })) ?? [];

const PartChoice = observer(function PartChoice(): ReactNode {
  const { selection, stage } = useService(VIEWPORT);
  const all = useDerived(allParts);
  const run = useRun();
  const t = useT();
  const keys = [...new Set(selection.map(({ part }) => part))];
  return (
    <Select
      className={styles.select}
      aria-label={t('prepare.selected')}
      disabled={!stage}
      value={keys.length > 1 ? SEVERAL : String(keys[0] ?? '')}
      onChange={(_, { value }) => run(selectParts, { parts: value ? [Number(value)] : [] })}
    >
      <option value="">{t('prepare.nothingSelected')}</option>
      {keys.length > 1 && (
        <option value={SEVERAL} disabled>
          {t('prepare.severalSelected', { parts: keys.length })}
        </option>
      )}
      {all.map(({ key, label }) => (
        <option key={key} value={key}>
          {label}
        </option>
      ))}
    </Select>
  );
});

const Axes = observer(function Axes({ name, ...look }: { name: string; length?: boolean; unit?: string }): ReactNode {
  return (
    <Section title={useT()(`prepare.${name}`)}>
      <FieldRow>
        {['X', 'Y', 'Z'].map((axis) => (
          <EditNumber key={axis} edit={movePart} field={name + axis} short={axis} {...look} />
        ))}
      </FieldRow>
    </Section>
  );
});

export default observer(function Panel(): ReactNode {
  const moved = useDerived(keysToMove);
  const hasSeveral = useDerived(allParts).length > 1;
  const t = useT();
  return (
    <WithModel>
      <Section>
        {hasSeveral ? <PartChoice /> : <p className={styles.hint}>{t('prepare.about')}</p>}
        <ButtonRow>
          <CommandButton command={choosePieces} args={{ on: true }} icon={PuzzleCubePieceRegular} />
          <CommandButton command={splitAll} />
          <CommandButton command={flip} />
        </ButtonRow>
        {hasSeveral && !moved.length && <p className={styles.hint}>{t('prepare.selectToMove')}</p>}
      </Section>
      {moved.length > 0 && (
        <Fragment key={String(moved)}>
          <Axes name="offset" length />
          <Axes name="rotation" unit="°" />
          <Axes name="scale" unit="×" />
          <Section>
            <CommandButton command={putBack} appearance="subtle" />
          </Section>
        </Fragment>
      )}
    </WithModel>
  );
});
