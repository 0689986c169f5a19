import { Button, Field, Input, MessageBar, MessageBarBody, Spinner, type InputProps } from '@fluentui/react-components';
import { EyeOffRegular, EyeRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type FormEvent, type ReactNode } from 'react';
import { useT } from './hooks';
import styles from './plain-page.module.css';

export interface FieldState {
  name: string;
  value: string;
  /** A translation key. */
  error?: string;
  onChange(value: string): void;
}

export interface FormState<V> {
  values: V;
  busy: boolean;
  failure?: Error;
  field(name: keyof V & string): FieldState;
  onSubmit(event: FormEvent): void;
}

/** `rules` give the translation key of what is wrong with a value. A field is checked from its first change on. */
export function useForm<V extends Record<string, string>>(
  initial: V,
  rules: { [K in keyof V]?: (value: string) => string | undefined },
  submit: (values: V) => Promise<unknown>,
): FormState<V> {
  const [values, setValues] = useState(initial);
  const [touched, setTouched] = useState<string[]>([]);
  const [{ busy, failure }, setOutcome] = useState<{ busy: boolean; failure?: Error }>({ busy: false });
  const errorOf = (name: string): string | undefined => rules[name]?.(values[name]!);
  return {
    values,
    busy,
    failure,
    field: (name) => ({
      name,
      value: values[name]!,
      error: touched.includes(name) ? errorOf(name) : undefined,
      onChange(value) {
        setValues((before) => ({ ...before, [name]: value }));
        setTouched((before) => [...new Set([...before, name])]);
      },
    }),
    onSubmit(event) {
      event.preventDefault();
      setTouched(Object.keys(values));
      if (busy || Object.keys(values).some(errorOf)) return;
      setOutcome({ busy: true });
      submit(values).then(
        () => setOutcome({ busy: false }),
        (error: Error) => setOutcome({ busy: false, failure: error }),
      );
    },
  };
}

type TextFieldProps = FieldState &
  Pick<InputProps, 'type' | 'autoComplete' | 'autoFocus' | 'required'> & { label: string; hint?: string };

export const TextField = observer(function TextField({
  label,
  hint,
  error,
  onChange,
  type,
  required,
  ...input
}: TextFieldProps): ReactNode {
  const t = useT();
  const [revealed, setRevealed] = useState(false);
  const toggle = (
    <Button
      appearance="transparent"
      size="small"
      icon={revealed ? <EyeOffRegular /> : <EyeRegular />}
      aria-label={t(revealed ? 'common.conceal' : 'common.reveal')}
      onClick={() => setRevealed(!revealed)}
    />
  );
  return (
    <Field label={label} required={required} hint={error ? undefined : hint} validationMessage={error && t(error)}>
      <Input
        {...input}
        size="large"
        type={revealed ? 'text' : type}
        contentAfter={type === 'password' ? toggle : undefined}
        onChange={(_, { value }) => onChange(value)}
      />
    </Field>
  );
});

export function Form({ onSubmit, children }: { onSubmit(event: FormEvent): void; children: ReactNode }): ReactNode {
  return (
    <form className={styles.form} noValidate onSubmit={onSubmit}>
      {children}
    </form>
  );
}

export function SubmitButton({
  busy,
  disabled,
  children,
}: {
  busy?: boolean;
  disabled?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Button
      type="submit"
      appearance="primary"
      size="large"
      disabled={disabled}
      disabledFocusable={busy}
      icon={busy ? <Spinner size="extra-tiny" /> : undefined}
    >
      {children}
    </Button>
  );
}

/** A message that stays in the flow of the page. */
export function Banner({
  intent,
  children,
}: {
  intent: 'error' | 'warning' | 'info' | 'success';
  children: ReactNode;
}): ReactNode {
  return (
    <MessageBar intent={intent} layout="multiline" role={intent === 'error' ? 'alert' : 'status'}>
      <MessageBarBody className={styles.banner}>{children}</MessageBarBody>
    </MessageBar>
  );
}
