import { Dropdown, Field, Option } from '@fluentui/react-components';
import { ArrowResetRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { presetSchema } from '../../contracts/material';
import { COMMANDS, type Resolve } from '../../core';
import {
  CommandButton,
  EditColour,
  EditSelect,
  EditSlider,
  EditSwitch,
  Section,
  SwitchRow,
  useDerived,
  useRun,
  useService,
  useT,
  WithModel,
} from '../../workbench/kit';
import { select } from './actions';
import { materialLabel, materialsOnScreen, selectedMaterial } from './api';
import styles from './materials.module.css';
import { applyPreset, reset, set } from './model';
import { Textures } from './Textures';

const listOf = (get: Resolve) => ({
  all: materialsOnScreen(get).map((shown) => ({ id: shown.id, label: materialLabel(get, shown) })),
  selected: selectedMaterial(get)?.id,
});

/** Only the values that decide which controls are shown, so that a drag does not render the panel again. */
function shapeOf(get: Resolve) {
  const { sheen, clearcoat, transmission, alphaMode } = get(COMMANDS).find(set.id)?.current?.(get) ?? {};
  return { sheen: Boolean(sheen), clearcoat: Boolean(clearcoat), transmission: Boolean(transmission), alphaMode };
}

const Picker = observer(function Picker(): ReactNode {
  const { all, selected = '' } = useDerived(listOf);
  const run = useRun();
  const t = useT();
  return (
    <Field label={t('materials.field.material')}>
      <Dropdown
        className={styles.picker}
        value={all.find(({ id }) => id === selected)?.label ?? ''}
        selectedOptions={[selected]}
        onOptionSelect={(_, { optionValue }) => run(select, { material: optionValue! })}
      >
        {all.map(({ id, label }) => (
          <Option key={id} value={id}>
            {label}
          </Option>
        ))}
      </Dropdown>
    </Field>
  );
});

/** Turning a layer on or off recompiles the shader. So a switch does that, and the slider cannot reach zero. */
const Layer = observer(function Layer({
  field,
  on,
  start,
  children,
}: {
  field: 'sheen' | 'clearcoat' | 'transmission';
  on: boolean;
  start: number;
  children?: ReactNode;
}): ReactNode {
  const run = useRun();
  const t = useT();
  const commands = useService(COMMANDS);
  return (
    <>
      <SwitchRow
        label={t(`materials.field.${field}`)}
        checked={on}
        disabled={commands.whyNot(set) !== undefined}
        onChange={(wanted) => run(set, { [field]: wanted ? start : 0 })}
      />
      {on && (
        <EditSlider
          edit={set}
          field={field}
          label={t(`materials.amount.${field}`)}
          range={{ min: 0.05, max: 1, step: 0.05 }}
        />
      )}
      {on && children}
    </>
  );
});

const Controls = observer(function Controls(): ReactNode {
  const { sheen, clearcoat, transmission, alphaMode } = useDerived(shapeOf);
  const t = useT();
  if (!alphaMode)
    return (
      <Section>
        <p>{t('materials.none')}</p>
      </Section>
    );
  return (
    <>
      <Section>
        <Picker />
        <EditColour edit={set} field="color" />
        <EditSlider edit={set} field="metalness" />
        <EditSlider edit={set} field="roughness" />
      </Section>
      <Section title={t('materials.presets')}>
        <div className={styles.presets}>
          {presetSchema.options.map((preset) => (
            <CommandButton
              key={preset}
              command={applyPreset}
              args={{ preset }}
              label={t(`materials.field.preset.${preset}`)}
              size="small"
            />
          ))}
        </div>
      </Section>
      <Textures />
      <Section>
        <EditSelect edit={set} field="alphaMode" />
        {alphaMode !== 'OPAQUE' && <EditSlider edit={set} field="opacity" />}
        {alphaMode === 'MASK' && <EditSlider edit={set} field="alphaCutoff" />}
        <EditSwitch edit={set} field="doubleSided" />
        <EditColour edit={set} field="emissive" />
        <EditSlider edit={set} field="emissiveIntensity" />
      </Section>
      <Section>
        <Layer field="sheen" on={sheen} start={0.5}>
          <EditColour edit={set} field="sheenColor" />
          <EditSlider edit={set} field="sheenRoughness" />
        </Layer>
        <Layer field="clearcoat" on={clearcoat} start={1}>
          <EditSlider edit={set} field="clearcoatRoughness" />
        </Layer>
        <Layer field="transmission" on={transmission} start={1} />
      </Section>
      <Section>
        <CommandButton command={reset} icon={ArrowResetRegular} />
      </Section>
    </>
  );
});

export default function Panel(): ReactNode {
  return (
    <WithModel>
      <Controls />
    </WithModel>
  );
}
