import { useState, type FormEvent } from 'react';
import type { z } from 'zod';
import { plainMessage, toMessage, type Message } from '../../contracts/message';
import { ApiError, Handled } from '../../services';

export interface FieldState {
  name: string;
  value: string;
  /** A translation key. */
  error?: string;
  /** Why the server refused this value. */
  refusal?: Message;
  onChange(value: string): void;
}

export interface FormState<V> {
  values: V;
  busy: boolean;
  /** Why the last submit failed, unless a field shows it. */
  failure?: Error;
  field(name: keyof V & string): FieldState;
  onSubmit(event: FormEvent<HTMLFormElement>): void;
}

/** Gives the translation key of what is wrong with a value. */
export type Rule<V = unknown> = (value: string, values: V) => string | undefined;

interface FormOptions<V> {
  /** Maps an error's `name` to the field that shows it. The API's errors name their own fields. */
  blame?: Record<string, keyof V & string>;
  /** Empties the form after a submit that worked. */
  reset?: boolean;
}

/** A rule from the server's own schema, so that both validate alike. */
export function ruleOf(schema: z.ZodType, keys: { required?: string; invalid?: string } = {}): Rule {
  return (value) => {
    const issue = schema.safeParse(value).error?.issues[0];
    if (!issue) return undefined;
    if (!value.trim()) return keys.required ?? 'form.required';
    return issue.code === 'too_big' ? 'form.tooLong' : (keys.invalid ?? 'form.oneLine');
  };
}

/** The fields that an error is about, each with its message. */
function refusalsIn(error: Error, blame: Record<string, string> = {}): Record<string, Message> {
  const blamed = blame[error.name];
  if (blamed) return { [blamed]: toMessage(error) };
  const fields = Object.entries((error instanceof ApiError && error.fields) || {});
  // A field's text is translated already. Where it is the whole error, it has a code too.
  return Object.fromEntries(
    fields.map(([name, text]) => [name, text === error.message ? toMessage(error) : plainMessage(text)]),
  );
}

/** Validates each field from its first change on. A failed submit keeps what was typed. */
export function useForm<V extends Record<string, string>>(
  initial: V,
  rules: { [K in keyof V]?: Rule<V> },
  submit: (values: V) => Promise<unknown>,
  { blame, reset }: FormOptions<V> = {},
): FormState<V> {
  const [values, setValues] = useState(initial);
  const [touched, setTouched] = useState<string[]>([]);
  const [{ busy, failure }, setOutcome] = useState<{ busy: boolean; failure?: Error }>({ busy: false });
  const [refusals, setRefusals] = useState<Record<string, Message | undefined>>({});
  const names = Object.keys(values);
  const errorOf = (name: string): string | undefined => rules[name]?.(values[name]!, values);

  async function send(focus: (name: string) => void): Promise<void> {
    setOutcome({ busy: true });
    setRefusals({});
    try {
      await submit(values);
      setOutcome({ busy: false });
      if (!reset) return;
      setValues(initial);
      setTouched([]);
    } catch (error) {
      const refused = refusalsIn(error as Error, blame);
      const first = names.find((name) => refused[name]);
      setRefusals(refused);
      setOutcome({ busy: false, failure: first || error instanceof Handled ? undefined : (error as Error) });
      if (first) focus(first);
    }
  }

  return {
    values,
    busy,
    failure,
    field: (name) => ({
      name,
      value: values[name]!,
      error: touched.includes(name) ? errorOf(name) : undefined,
      refusal: refusals[name],
      onChange(value) {
        setValues((before) => ({ ...before, [name]: value }));
        setTouched((before) => [...new Set([...before, name])]);
        setRefusals((before) => ({ ...before, [name]: undefined }));
      },
    }),
    onSubmit(event) {
      event.preventDefault();
      const form = event.currentTarget;
      const focus = (name: string): void => form.querySelector<HTMLElement>(`[name="${name}"]`)?.focus();
      const wrong = names.find(errorOf);
      setTouched(names);
      if (wrong) focus(wrong);
      else if (!busy) void send(focus);
    },
  };
}
