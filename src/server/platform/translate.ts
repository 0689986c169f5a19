import { Dictionary, type Texts } from '../../contracts/dictionary';
import type { Language } from '../../contracts/language';
import type { Message, MessageValues } from '../../contracts/message';

export type Translate = (key: string, values?: MessageValues) => string;

const merge = (files: Record<string, Texts>): Texts => Object.assign({}, ...Object.values(files)) as Texts;

let messages: Dictionary | undefined;

const dictionary = (): Dictionary =>
  (messages ??= new Dictionary({
    tr: merge(import.meta.glob<Texts>('../../**/locales/messages.tr.json', { eager: true, import: 'default' })),
    ar: merge(import.meta.glob<Texts>('../../**/locales/messages.ar.json', { eager: true, import: 'default' })),
  }));

/** A message in the language of whoever is about to read it. */
export function translate(language: Language, message: Message): string {
  return language === 'en' ? message.message : dictionary().translate(language, message);
}

/** Adds an outside plugin's texts, by language. */
export function addTranslations(strings: Record<string, Texts>): void {
  for (const [language, texts] of Object.entries(strings)) dictionary().add(language as Language, texts);
}

/** The texts of a feature's mails and pages, from its own `locales/*.json`. */
export function translations(texts: Record<Language, Texts>): (language: Language) => Translate {
  const own = new Dictionary(texts);
  return (language) => (key, values) => own.text(language, key, values);
}
