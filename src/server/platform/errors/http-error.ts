import { MessageError, type Message } from '../../../contracts/message';
import { httpMessages } from './messages';

export class HttpError extends MessageError {
  constructor(
    readonly statusCode: number,
    detail: Message,
    /** The input at fault. A form shows the message beside it. */
    readonly field?: string,
  ) {
    super(detail);
  }
}

export class TooManyRequests extends HttpError {
  constructor(readonly retrySeconds: number) {
    super(429, httpMessages.tooMany({ minutes: Math.ceil(retrySeconds / 60) }));
  }
}
