import { Checkbox } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { useT, type FieldState } from '../../workbench/kit';
import styles from './automation.module.css';

/** A form's values are text, so the checked ones are joined by spaces. */
export const checkedValues = <T extends string>(all: readonly T[], value: string): T[] =>
  all.filter((each) => value.split(' ').includes(each));

interface Props {
  field: FieldState;
  all: readonly string[];
  /** A value that cannot be unchecked. */
  fixed?: string;
}

export const CheckboxGroup = observer(function CheckboxGroup({
  field: { name, value, error, onChange },
  all,
  fixed,
}: Props): ReactNode {
  const t = useT();
  const checked = checkedValues(all, value);
  const toggle = (one: string): void =>
    onChange(all.filter((each) => checked.includes(each) !== (each === one)).join(' '));
  return (
    <fieldset className={styles.checkboxes}>
      <legend>{t(`automation.field.${name}`)}</legend>
      {all.map((each) => (
        <Checkbox
          key={each}
          name={name}
          label={t(`automation.field.${name}.${each}`)}
          checked={checked.includes(each)}
          disabled={each === fixed}
          onChange={() => toggle(each)}
        />
      ))}
      {error && <p role="alert">{t(error)}</p>}
    </fieldset>
  );
});
