// Serialises an error for another process, keeping its class.
import { MessageError, plainMessage, toMessage, type Message } from '../../../contracts/message';
import { InvalidInput } from '../../../core';
import { Refusal } from '../../../pipeline/refusal';
import { HttpError } from '../errors/http-error';

export type Failure =
  | { kind: 'http'; status: number; detail: Message; field?: string }
  | { kind: 'invalid' | 'refusal' | 'explained'; detail: Message }
  | { kind: 'fault'; message: string; stack?: string };

/** A message may quote an input of any length, and the thread that serves requests must copy and send it. */
const MAX_MESSAGE = 30_000;

export function failureOf(error: unknown): Failure {
  const whole = toMessage(error);
  const detail = whole.message.length > MAX_MESSAGE ? plainMessage(`${whole.message.slice(0, MAX_MESSAGE)}…`) : whole;
  if (error instanceof HttpError) return { kind: 'http', status: error.statusCode, detail, field: error.field };
  if (error instanceof InvalidInput) return { kind: 'invalid', detail };
  if (error instanceof Refusal) return { kind: 'refusal', detail };
  if (error instanceof MessageError) return { kind: 'explained', detail };
  return { kind: 'fault', message: detail.message, stack: error instanceof Error ? error.stack : undefined };
}

export function errorOf(failure: Failure): Error {
  switch (failure.kind) {
    case 'http':
      return new HttpError(failure.status, failure.detail, failure.field);
    case 'invalid':
      return new InvalidInput(failure.detail);
    case 'refusal':
      return new Refusal(failure.detail);
    case 'explained':
      return new MessageError(failure.detail);
    case 'fault':
      return Object.assign(new Error(failure.message), { stack: failure.stack });
  }
}
