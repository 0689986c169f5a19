import { ToggleButton } from '@fluentui/react-components';
import { AlignBottomRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { PREFERENCES } from '../../services';
import {
  ButtonRow,
  CommandButton,
  EditNumber,
  EditSwitch,
  FieldRow,
  lengthUnit,
  Section,
  unitSchema,
  useRun,
  useService,
  useT,
  WithModel,
} from '../../workbench/kit';
import { toggles, setFigureHeight, setUnit } from './actions';
import { fitStated, ground, reset, resize, set, SIDES } from './model';

const Units = observer(function Units(): ReactNode {
  const chosen = useService(PREFERENCES).get(lengthUnit);
  const run = useRun();
  return (
    <ButtonRow>
      {unitSchema.options.map((unit) => (
        <ToggleButton
          key={unit}
          size="small"
          appearance="subtle"
          checked={unit === chosen}
          onClick={() => run(setUnit, { unit })}
        >
          {unit}
        </ToggleButton>
      ))}
    </ButtonRow>
  );
});

function Axes({ name, ...look }: { name: string; length?: boolean; unit?: string }): ReactNode {
  return (
    <FieldRow>
      {['X', 'Y', 'Z'].map((axis) => (
        <EditNumber key={axis} edit={set} field={name + axis} short={axis} {...look} />
      ))}
    </FieldRow>
  );
}

export default observer(function Panel(): ReactNode {
  const t = useT();
  return (
    <WithModel>
      <Section title={t('transform.size')}>
        <FieldRow>
          {SIDES.map((side) => (
            <EditNumber key={side} edit={resize} field={side} length />
          ))}
        </FieldRow>
        <Units />
        <CommandButton command={fitStated} />
      </Section>
      <Section title={t('transform.position')}>
        <Axes name="position" length />
        <CommandButton command={ground} icon={AlignBottomRegular} />
      </Section>
      <Section title={t('transform.rotation')}>
        <Axes name="rotation" unit="°" />
      </Section>
      <Section title={t('transform.field.scale')}>
        <Axes name="scale" unit="×" />
      </Section>
      <Section>
        <EditSwitch edit={toggles.snap} field="on" label={t('transform.snap')} />
        <EditNumber edit={setFigureHeight} field="figureHeight" length />
        <CommandButton command={reset} appearance="subtle" />
      </Section>
    </WithModel>
  );
});
