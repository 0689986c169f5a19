import { fromStored, MessageError, plainMessage, type Message } from '../../contracts/message';
import type { Language } from '../../contracts/language';
import { httpMessages } from './messages';

export class HttpError extends MessageError {
  constructor(
    readonly statusCode: number,
    // TRANSITION: only a Message.
    detail: Message | string,
    /** The input at fault. A form shows the message beside it. */
    readonly field?: string,
  ) {
    super(fromStored(detail));
  }
}

// TRANSITION
export class TranslatedError extends HttpError {
  constructor(
    statusCode: number,
    readonly say: (language: Language) => string,
    field?: string,
  ) {
    super(statusCode, plainMessage(say('en')), field);
  }
}

export class TooManyRequests extends HttpError {
  constructor(readonly retrySeconds: number) {
    super(429, httpMessages.tooMany({ minutes: Math.ceil(retrySeconds / 60) }));
  }
}
