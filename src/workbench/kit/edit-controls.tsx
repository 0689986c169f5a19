import { Dropdown, Field, Input, Option, Slider, Switch } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useId, type ReactNode } from 'react';
import type { Fields } from '../../core';
import { I18N } from '../../services';
import { RefusalNote } from './CommitInput';
import styles from './controls.module.css';
import { useService, useT } from './hooks';
import { numberIn, valueLabel } from './labels';
import { useDrag, useEdit, useEditText, type EditProps } from './use-edit';

interface SliderProps<T extends Fields> extends EditProps<T> {
  /** In place of the schema's, for a range that depends on the model. */
  range?: { min: number; max: number; step: number };
  unit?: string;
}

export const EditSlider = observer(function EditSlider<T extends Fields>(props: SliderProps<T>): ReactNode {
  const { value = 0, label, argument, disabled } = useEdit<number | undefined, T>(props);
  const { input, move } = useDrag(props.edit, props.field);
  const id = useId();
  const i18n = useService(I18N);
  const { min = 0, max = 1, step = (max - min) / 100 } = props.range ?? argument;
  const typed = useEditText(
    props,
    label,
    i18n.number(value, { maximumFractionDigits: 3, useGrouping: false }),
    (text) => Math.min(argument.max ?? Infinity, Math.max(argument.min ?? -Infinity, numberIn(i18n, text))),
  );
  return (
    <>
      <div className={styles.slider}>
        <label htmlFor={id}>{label}</label>
        <Input
          size="small"
          appearance="filled-darker"
          className={styles.number}
          inputMode="decimal"
          aria-label={i18n.t('common.valueOf', { label })}
          disabled={disabled}
          contentAfter={props.unit}
          {...typed.input}
        />
        {/* Fluent draws a tick at every step of a slider that has one, so the step goes to the input alone. */}
        <Slider
          id={id}
          ref={input}
          size="small"
          min={min}
          max={max}
          input={{ step }}
          value={value}
          disabled={disabled}
          onChange={(_, data) => move(data.value)}
        />
      </div>
      <RefusalNote of={typed} />
    </>
  );
});

export function SwitchRow({
  label,
  onChange,
  ...state
}: {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  const id = useId();
  return (
    <div className={styles.row}>
      <label htmlFor={id}>{label}</label>
      <Switch id={id} className={styles.switch} {...state} onChange={(_, { checked }) => onChange(checked)} />
    </div>
  );
}

export const EditSwitch = observer(function EditSwitch<T extends Fields>(props: EditProps<T>): ReactNode {
  const { value, label, disabled, set } = useEdit<boolean, T>(props);
  return <SwitchRow label={label} checked={value} disabled={disabled} onChange={set} />;
});

export const EditColour = observer(function EditColour<T extends Fields>(props: EditProps<T>): ReactNode {
  const { value = '000000', label, disabled } = useEdit<string | undefined, T>(props);
  const { input, move } = useDrag(props.edit, props.field);
  const id = useId();
  const i18n = useService(I18N);
  const hex = `#${value.replace('#', '')}`;
  const typed = useEditText(props, label, hex, (text) => `#${text.trim().replace('#', '')}`);
  return (
    <>
      <div className={styles.row}>
        <label htmlFor={id}>{label}</label>
        <input
          id={id}
          ref={input}
          type="color"
          className={styles.swatch}
          value={hex}
          disabled={disabled}
          onChange={({ target }) => move(target.value)}
        />
        <Input
          size="small"
          appearance="filled-darker"
          className={styles.hex}
          dir="ltr"
          aria-label={i18n.t('common.valueOf', { label })}
          disabled={disabled}
          {...typed.input}
        />
      </div>
      <RefusalNote of={typed} />
    </>
  );
});

/** One choice, or several where the argument is a list. */
export const EditSelect = observer(function EditSelect<T extends Fields>(props: EditProps<T>): ReactNode {
  const { value, label, argument, disabled, set } = useEdit<string | string[], T>(props);
  const i18n = useService(I18N);
  const several = argument.kind === 'choices';
  const labelOf = (chosen: unknown): string => valueLabel(i18n, props.edit, props.field, chosen);
  return (
    <Field label={label}>
      <Dropdown
        className={styles.select}
        multiselect={several}
        disabled={disabled}
        placeholder={i18n.t('common.choose')}
        value={labelOf(value)}
        selectedOptions={[value].flat()}
        onOptionSelect={(_, { selectedOptions }) => set(several ? selectedOptions : selectedOptions[0]!)}
      >
        {argument.options.map((option) => (
          <Option key={option} value={String(option)}>
            {labelOf(option)}
          </Option>
        ))}
      </Dropdown>
    </Field>
  );
});

/** `whenEmpty` makes the field required, and is its message. A `warning` does not keep the value from being saved. */
export const EditText = observer(function EditText<T extends Fields>(
  props: EditProps<T> & { whenEmpty?: string; warning?: string },
): ReactNode {
  const { value, label, disabled } = useEdit<string, T>(props);
  const { input, refusal } = useEditText(props, label, value);
  const t = useT();
  const error = refusal ? t(refusal) : value ? undefined : props.whenEmpty;
  return (
    <Field
      label={label}
      required={Boolean(props.whenEmpty)}
      validationState={error ? 'error' : props.warning ? 'warning' : 'none'}
      validationMessage={error ?? props.warning}
    >
      <Input dir="auto" disabled={disabled} {...input} aria-invalid={Boolean(error)} />
    </Field>
  );
});
