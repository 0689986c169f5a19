import { Dictionary } from './dictionary';
import type { Message, MessageValues } from './message';

type ValueFor<Format> = Format extends `${'number' | 'bytes' | 'relativetime'}${string}`
  ? number
  : Format extends 'sides'
    ? readonly number[]
    : Format extends `${'list' | 'sentences' | 'clauses'}${string}`
      ? readonly (string | Message)[]
      : string | Message;

type Placeholder<Inner extends string> = Inner extends `${infer Name}, ${infer Format}`
  ? Record<Name, ValueFor<Format>>
  : Record<Inner, string | number | Message>;

/** The values that a text's `{{placeholders}}` ask for. */
type ValuesOf<Text> = Text extends `${string}{{${infer Inner}}}${infer Rest}`
  ? Placeholder<Inner> & ValuesOf<Rest>
  : unknown;

/** A text that differs by its `count`. */
interface Plural {
  one: string;
  other: string;
}

type Maker<Text> = Text extends Plural
  ? (values: { count: number } & ValuesOf<Text['one']> & ValuesOf<Text['other']>) => Message
  : unknown extends ValuesOf<Text>
    ? () => Message
    : (values: ValuesOf<Text>) => Message;

/** Every English text that has been defined, by code. A plural has a key for each form. */
export const ENGLISH: Record<string, string> = {};

// Made on first use: most processes never raise a message.
let dictionary: Dictionary | undefined;

/**
 * Gives a function for each text, typed by its placeholders. A message's code is `area.name`.
 * Its translations are in `locales/messages.tr.json` and `locales/messages.ar.json`, beside the file that calls this.
 */
export function defineMessages<const T extends Record<string, string | Plural>>(
  area: string,
  texts: T,
): { [Name in keyof T]: Maker<T[Name]> } {
  const makers = Object.entries(texts).map(([name, text]) => {
    const code = `${area}.${name}`;
    if (typeof text === 'string') ENGLISH[code] = text;
    else Object.assign(ENGLISH, { [`${code}_one`]: text.one, [`${code}_other`]: text.other });
    const make = (values: MessageValues = {}): Message => {
      dictionary ??= new Dictionary({ en: ENGLISH });
      return { code, values, message: dictionary.text('en', code, values) };
    };
    return [name, make];
  });
  dictionary = undefined;
  return Object.fromEntries(makers) as { [Name in keyof T]: Maker<T[Name]> };
}
