import { Input } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { METRES_IN, type Unit } from '../../contracts/conversion';
import { metresIn } from '../../contracts/length';
import { MessageError } from '../../contracts/message';
import { lengthMessages } from '../../contracts/messages';
import type { Fields } from '../../core';
import { definePreference, I18N, PREFERENCES } from '../../services';
import { RefusalNote } from './CommitInput';
import styles from './controls.module.css';
import { useService } from './hooks';
import { numberIn } from './labels';
import { Row, Stack } from './stacks';
import { useEdit, useEditText, type EditProps } from './use-edit';

export const unitSchema = z.enum(Object.keys(METRES_IN) as Unit[]);

/** The unit in which a user reads and types lengths. */
export const lengthUnit = definePreference({ key: 'lengthUnit', schema: unitSchema, fallback: 'cm' });

const DECIMALS: Record<Unit, number> = { m: 3, cm: 1, mm: 1, in: 2, ft: 2 };

interface Props<T extends Fields> extends EditProps<T> {
  /** The value is in metres, and shows in the user's unit. Any unit may be typed. */
  length?: boolean;
  unit?: string;
  /** Shown in place of the label, where the row's title says the rest. */
  short?: string;
  /** Zero shows as nothing, and nothing sets zero. */
  optional?: boolean;
}

export const EditNumber = observer(function EditNumber<T extends Fields>({
  length,
  unit,
  short,
  optional,
  ...props
}: Props<T>): ReactNode {
  const { value = 0, label, argument, disabled } = useEdit<number | undefined, T>(props);
  const i18n = useService(I18N);
  const preferred = useService(PREFERENCES).get(lengthUnit);
  const format = (number: number, digits = length ? DECIMALS[preferred] : 4): string =>
    i18n.number(length ? number / METRES_IN[preferred] : number, {
      maximumFractionDigits: digits,
      useGrouping: false,
      signDisplay: 'negative',
    });
  function lengthIn(text: string): number {
    const metres = metresIn(text, preferred);
    const { min = -Infinity, max = Infinity } = argument;
    if (metres < min || metres > max)
      throw new MessageError(lengthMessages.outOfRange({ min: format(min, 4), max: format(max, 0), unit: preferred }));
    return metres;
  }
  // A field that must have a value gets it back when it is emptied.
  const typed = useEditText(props, label, optional && !value ? '' : format(value), (text) =>
    !text.trim() ? (optional ? 0 : undefined) : length ? lengthIn(text) : numberIn(i18n, text),
  );
  return (
    <>
      <Stack as="label" gap="XXS" className={styles.cell}>
        <span>{short ?? label}</span>
        <Input
          size="small"
          appearance="filled-darker"
          aria-label={label}
          disabled={disabled}
          contentAfter={length ? preferred : unit}
          {...typed.input}
        />
      </Stack>
      <RefusalNote of={typed} />
    </>
  );
});

/** Fields side by side, such as the three of a size. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.cells}>{children}</div>;
}

/** Buttons side by side, which wrap where there is no room. */
export function ButtonRow({ children }: { children: ReactNode }): ReactNode {
  return (
    <Row gap="SNudge" align="stretch" wrap className={styles.buttons}>
      {children}
    </Row>
  );
}
