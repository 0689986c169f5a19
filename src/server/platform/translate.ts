import { Dictionary, type Texts } from '../../contracts/dictionary';
import type { Language } from '../../contracts/language';
import type { Message, MessageValues } from '../../contracts/message';

export type Translate = (key: string, values?: MessageValues) => string;

const merge = (files: Record<string, Texts>): Texts => Object.assign({}, ...Object.values(files)) as Texts;

let messages: Dictionary | undefined;

/** A message in the language of whoever is about to read it. */
export function translate(language: Language, message: Message): string {
  if (language === 'en') return message.message;
  messages ??= new Dictionary({
    tr: merge(import.meta.glob<Texts>('../../**/locales/messages.tr.json', { eager: true, import: 'default' })),
    ar: merge(import.meta.glob<Texts>('../../**/locales/messages.ar.json', { eager: true, import: 'default' })),
  });
  return messages.translate(language, message);
}

/** The texts of a feature's mails and pages, from its own `locales/*.json`. */
export function translations(texts: Record<Language, Texts>): (language: Language) => Translate {
  const dictionary = new Dictionary(texts);
  return (language) => (key, values) => dictionary.text(language, key, values);
}
