import { z } from 'zod';

export type MessageValue = string | number | Message | readonly (string | number | Message)[];
export type MessageValues = Record<string, MessageValue>;

/** A refusal, a warning or a finding. It is stored and sent like this, and translated where it is shown. */
export interface Message {
  /** Stable, for programs. It is also the key of the translations. */
  code: string;
  values: MessageValues;
  /** The whole text: in English, unless it was made for one reader. It shows wherever the code has no translation. */
  message: string;
}

/** A message within a message. Its own values are not checked: a recursive schema slows every answer that holds it. */
const innerSchema = z.object({ code: z.string(), values: z.record(z.string(), z.unknown()), message: z.string() });
const itemSchema = z.union([z.string(), z.number(), innerSchema as z.ZodType<Message, Message>]);

/** For an object that is a message and has fields of its own too. */
export const messageFields = {
  code: z.string(),
  values: z.record(z.string(), z.union([itemSchema, z.array(itemSchema).readonly()])),
  message: z.string(),
};

export const messageSchema: z.ZodType<Message, Message> = z.object(messageFields);

/** A text that has no code of its own, such as another program's error. It shows as it is in every language. */
export function plainMessage(text: string): Message {
  return { code: 'text', values: {}, message: text };
}

/** An error that is explained to the user. */
export class MessageError extends Error {
  constructor(
    readonly detail: Message,
    options?: ErrorOptions,
  ) {
    super(detail.message, options);
  }
}

/** The message of anything that was thrown. */
export function toMessage(error: unknown): Message {
  if (error instanceof MessageError) return error.detail;
  return plainMessage(error instanceof Error ? error.message : String(error));
}

/** Stored JSON holds a message, or a bare text that an earlier release wrote. */
export type StoredMessage = Message | string;

export function fromStored(stored: StoredMessage): Message {
  return typeof stored === 'string' ? plainMessage(stored) : stored;
}

/** For a text column. A message may quote a broken file, so control characters become spaces. */
export function serializeMessage(message: Message): string {
  return JSON.stringify(message, (_, value: unknown) =>
    typeof value === 'string' ? value.replace(/\p{Cc}/gu, ' ') : value,
  );
}

/** Reads a text column, which holds a message as JSON or a bare text that an earlier release wrote. */
export function parseMessage(column: string): Message {
  try {
    return messageSchema.parse(JSON.parse(column));
  } catch {
    return plainMessage(column);
  }
}

/** A failure as the API gives it: `error` is the English text alone. */
export const errorFields = { error: z.string().optional(), errorDetail: messageSchema.optional() };

export function describeError(column: string | null): { error?: string; errorDetail?: Message } {
  const errorDetail = column === null ? undefined : parseMessage(column);
  return { error: errorDetail?.message, errorDetail };
}

/** Warnings as the API and `report.json` give them: `warnings` are the English texts alone. */
export const warningFields = { warnings: z.array(z.string()), warningDetails: z.array(messageSchema) };

export function describeWarnings(stored: readonly StoredMessage[]): { warnings: string[]; warningDetails: Message[] } {
  const warningDetails = stored.map(fromStored);
  return { warnings: warningDetails.map(({ message }) => message), warningDetails };
}
