import { Checkbox } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CopyField, useService, useT, type FieldState } from '../../workbench/kit';
import { AUTOMATION } from './automation';
import styles from './automation.module.css';

/** A form's values are text, so a list of ticks has spaces between its values. */
export const ticked = <T extends string>(all: readonly T[], value: string): T[] =>
  all.filter((each) => value.split(' ').includes(each));

interface TicksProps {
  field: FieldState;
  all: readonly string[];
  /** One that cannot be taken away. */
  fixed?: string;
}

export const Ticks = observer(function Ticks({
  field: { name, value, error, onChange },
  all,
  fixed,
}: TicksProps): ReactNode {
  const t = useT();
  const now = ticked(all, value);
  const toggle = (one: string): void => onChange(all.filter((each) => now.includes(each) !== (each === one)).join(' '));
  return (
    <fieldset className={styles.ticks}>
      <legend>{t(`automation.field.${name}`)}</legend>
      {all.map((each) => (
        <Checkbox
          key={each}
          name={name}
          label={t(`automation.field.${name}.${each}`)}
          checked={now.includes(each)}
          disabled={each === fixed}
          onChange={() => toggle(each)}
        />
      ))}
      {error && <p role="alert">{t(error)}</p>}
    </fieldset>
  );
});

const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

/** Shows just after its key or webhook was made. */
export const Secret = observer(function Secret({
  id,
  label,
  children,
}: {
  id: string;
  label: string;
  children?: ReactNode;
}): ReactNode {
  const secret = useService(AUTOMATION).secrets[id];
  const t = useT();
  return (
    secret && (
      <div ref={reveal} className={styles.secret} role="status">
        <CopyField label={label} value={secret} hint={t('automation.once')} />
        {children}
      </div>
    )
  );
});
