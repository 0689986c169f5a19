import { createInstance } from 'i18next';
import { formatBytes, formatSides } from './format';
import type { Language } from './language';
import type { Message, MessageValue, MessageValues } from './message';

export type Texts = Record<string, string>;

const RIGHT_TO_LEFT_MARK = '\u200f';
const NESTED_KEY = /\$t\(/;
const isolate = (text: string): string => `\u2068${text}\u2069`;
const asItIs = (text: string): string => text;
const isList = (value: MessageValue): value is Extract<MessageValue, readonly unknown[]> => Array.isArray(value);

/** Ends a text that has no full stop, so that it does not run into the next one. */
const asSentence = (text: string): string => (/[.!?…؟]["”»)\u2069]*$/.test(text) ? text : `${text}.`);

/** A clause that another follows loses its full stop. */
const asClause = (text: string, at: number, all: string[]): string =>
  at < all.length - 1 ? text.replace(/\.$/, '') : text;

/** Texts by language and key, on i18next. The browser, the server and the pipeline all fill in their texts here. */
export class Dictionary {
  private readonly i18next = createInstance();

  constructor(texts: Partial<Record<Language, Texts>> = {}) {
    // Values stay text: they are not escaped, which React does, and never searched for nested keys.
    void this.i18next.init({
      lng: 'en',
      fallbackLng: 'en',
      keySeparator: false,
      nsSeparator: false,
      initAsync: false,
      resources: {},
      interpolation: { escapeValue: false, skipOnVariables: true },
    });
    const formatter = this.i18next.services.formatter!;
    formatter.add('bytes', (count: number, language) => formatBytes(count, language!));
    formatter.add('sides', (sides: number[], language) => formatSides(sides, language!).replaceAll(' ', '\u00a0'));
    formatter.add('sentence', asSentence);
    formatter.add('sentences', (texts: string[]) => texts.map(asSentence).join(' '));
    formatter.add('clauses', (texts: string[], language) => texts.map(asClause).join(language === 'ar' ? '؛ ' : '; '));
    for (const [language, bundle] of Object.entries(texts)) this.add(language as Language, bundle);
  }

  /** A later text wins over an earlier one of its key. */
  add(language: Language, texts: Texts): void {
    this.i18next.addResourceBundle(language, 'translation', texts);
  }

  has(language: Language, key: string, values?: MessageValues): boolean {
    return this.i18next.exists(key, { count: values?.count as number | undefined, lng: language });
  }

  /** English fills a gap. A value that is a message is translated too. */
  text(language: Language, key: string, values?: MessageValues): string {
    // Most texts have nothing to fill in, and the palette asks for thousands at once.
    const plain = !values && (this.i18next.getResource(language, 'translation', key) as string | undefined);
    return plain && !NESTED_KEY.test(plain) ? plain : this.fill(language, key, values ?? {}, asItIs);
  }

  translate(language: Language, { code, values, message }: Message): string {
    // In Arabic, an untranslated text keeps its own direction, so that its full stop stays at its end.
    if (!this.has(language, code, values)) return language === 'ar' ? isolate(message) : message;
    if (language !== 'ar') return this.text(language, code, values);
    // A file's name keeps its own direction, and must not set that of the line which it starts.
    const text = this.fill(language, code, values, isolate);
    return /^[\p{Script=Arabic}\u200f]/u.test(text) ? text : RIGHT_TO_LEFT_MARK + text;
  }

  private fill(language: Language, key: string, values: MessageValues, wrap: (text: string) => string): string {
    const resolve = (value: MessageValue): unknown => {
      if (typeof value === 'string') return wrap(value);
      if (typeof value !== 'object' || value === null) return value;
      return isList(value) ? value.map(resolve) : this.translate(language, value);
    };
    const replace = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, resolve(value)]));
    // i18next looks a nested key up with `replace` as its options, so the language is there too.
    return this.i18next.t(key, {
      replace: { ...replace, lng: language },
      count: values.count as number | undefined,
      lng: language,
    });
  }
}
