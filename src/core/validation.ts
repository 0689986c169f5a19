import type { z } from 'zod';
import { describeIssues } from '../contracts/issues';
import { MessageError, type Message } from '../contracts/message';
import { validationMessages } from '../contracts/messages';

export class InvalidInput extends MessageError {}

/** Parses, or throws one line that names each wrong field. */
export function validate<T>(schema: z.ZodType<T>, input: unknown, subject: string | Message): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new InvalidInput(validationMessages.input({ subject, cause: describeIssues(result.error.issues) }));
}
