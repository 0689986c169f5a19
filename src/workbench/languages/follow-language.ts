import { reaction } from 'mobx';
import type { Texts } from '../../contracts/dictionary';
import type { Resolve } from '../../core';
import { I18N, MESSAGES, PREFERENCES, type Language } from '../../services';
import { language } from '../builtin/appearance';

const FILES = { en: () => import('./en'), tr: () => import('./tr'), ar: () => import('./ar') };

/** Every text that ships with Plinth, in one language. */
export async function loadTexts(wanted: Language): Promise<Texts> {
  return (await FILES[wanted]()).default;
}

/** Keeps the workbench in the user's language. Resolves once the first one is there. */
export function followLanguage(get: Resolve): Promise<void> {
  const chosen = (): Language => get(PREFERENCES).get(language);
  reaction(chosen, (next) => void get(I18N).use(next).catch(get(MESSAGES).showError));
  return get(I18N).use(chosen());
}
