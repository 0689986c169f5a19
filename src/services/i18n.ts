import { makeObservable, observableRef, runInAction } from 'mobx';
import { Dictionary, type Texts } from '../contracts/dictionary';
import { formatBytes, formatSides } from '../contracts/format';
import type { Language } from '../contracts/language';
import { MessageError, type Message, type MessageValues } from '../contracts/message';
import { token, type Strings } from '../core';

/** Each language by its own name. */
export const LANGUAGES: Record<Language, string> = { en: 'English', tr: 'Türkçe', ar: 'العربية' };
export type { Language };

/** `Translator.t` as the plugin API has it. */
export type Translate = (key: string, values?: Record<string, string | number>) => string;

/** A date, its ISO text, or milliseconds since 1970. */
type Moment = Date | string | number;

const DAY = 86_400;
const SPANS: [Intl.RelativeTimeFormatUnit, seconds: number][] = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', 3600],
  ['minute', 60],
];

/** Observable: whatever translates in a reaction follows the language. */
export class Translator {
  language: Language = 'en';
  private dictionary = new Dictionary();
  private wanted: Language = 'en';
  private shipped: Texts = {};
  private bundles: readonly Strings[] = [];

  /** `fetchTexts` gives the texts that ship with Plinth. */
  constructor(private readonly fetchTexts: (language: Language) => Promise<Texts> = async () => ({})) {
    makeObservable<this, 'dictionary'>(this, { language: observableRef, dictionary: observableRef });
  }

  get direction(): 'ltr' | 'rtl' {
    return this.language === 'ar' ? 'rtl' : 'ltr';
  }

  /** The text of a key, or a message, in the user's language. */
  readonly t = (key: string | Message, values?: MessageValues): string =>
    typeof key === 'string'
      ? this.dictionary.text(this.language, key, values)
      : this.dictionary.translate(this.language, key);

  /** The translation, or `fallback` where a key has none. */
  optional(key: string, fallback: string, values?: MessageValues): string {
    return this.dictionary.has(this.language, key, values) ? this.t(key, values) : fallback;
  }

  /** A message whose text is a key of a plugin's `locales`. It has no English, unless that is the user's language. */
  readonly message = (key: string, values: MessageValues = {}): Message => ({
    code: key,
    values,
    message: this.t(key, values),
  });

  /** For an action to throw. */
  readonly error = (key: string, values?: MessageValues): MessageError => new MessageError(this.message(key, values));

  number(value: number, options?: Intl.NumberFormatOptions): string {
    return value.toLocaleString(this.language, options);
  }

  /** In the user's time zone. A day without a time, such as `2026-03-01`, is that day in every zone. */
  date(when: Moment, options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
    const isDay = typeof when === 'string' && !when.includes('T');
    return new Date(when).toLocaleString(this.language, isDay ? { ...options, timeZone: 'UTC' } : options);
  }

  dateTime(when: Moment): string {
    return this.date(when, { dateStyle: 'medium', timeStyle: 'short' });
  }

  /** Such as "now", "5 minutes ago" or "in 3 days". */
  relative(when: Moment, now = Date.now()): string {
    const seconds = (new Date(when).getTime() - now) / 1000;
    const format = new Intl.RelativeTimeFormat(this.language, { numeric: 'auto' });
    const span = SPANS.find(([, length]) => Math.abs(seconds) >= length);
    return span ? format.format(Math.trunc(seconds / span[1]), span[0]) : format.format(0, 'second');
  }

  bytes(count: number): string {
    return formatBytes(count, this.language);
  }

  /** Lengths in metres, as `W × H × D` in the unit that suits them. */
  size(sides: readonly number[]): string {
    return formatSides(sides, this.language);
  }

  /** Switches once the language's texts are here, unless another has been chosen by then. */
  async use(language: Language): Promise<void> {
    this.wanted = language;
    const texts = await this.fetchTexts(language).catch((error: unknown) => {
      // At the start there is no text to explain it with.
      throw this.dictionary.has(this.language, 'error.language') ? this.error('error.language') : error;
    });
    if (this.wanted !== language || texts === this.shipped) return;
    this.shipped = texts;
    this.rebuild(language);
  }

  /** Replaces the `strings` of plugins. They win over the texts that ship, and a later bundle over an earlier one. */
  load(bundles: readonly Strings[]): void {
    this.bundles = bundles;
    this.rebuild(this.language);
  }

  private rebuild(language: Language): void {
    const dictionary = new Dictionary({ [language]: this.shipped });
    for (const strings of this.bundles)
      for (const each of new Set(['en', language] as const)) dictionary.add(each, strings[each] ?? {});
    runInAction(() => Object.assign(this, { language, dictionary }));
  }
}

export const I18N = token<Translator>('i18n');
