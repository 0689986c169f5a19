import type { Language } from '../../../contracts/language';
import { plainMessage, type Message } from '../../../contracts/message';
import { toJson, type Json } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';

/** Whether trying again later may help. */
export const isTransient = (error: unknown): boolean => !(error instanceof HttpError) || error.statusCode >= 500;

/** A message, or what an earlier release stored: an English text, with or without its translations. */
export type StoredCause = Message | ({ en: string } & Partial<Record<Language, string>>);

/** An earlier release's text has no code to translate by, so the reader's language is picked here. */
export function readCause(stored: StoredCause, language: Language): Message {
  return 'code' in stored ? stored : plainMessage(stored[language] ?? stored.en);
}

/** Why a sync ended early, as it is stored. */
export interface Failure {
  state: 'stopped' | 'failed';
  saying: StoredCause;
}

export const failureOf = (state: Failure['state'], cause: Message): Json<Failure> => toJson({ state, saying: cause });
