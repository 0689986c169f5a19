import type { z } from 'zod';

export class InvalidInput extends Error {}

/** Parses, or throws one line that names each wrong field. */
export function validate<T>(schema: z.ZodType<T>, input: unknown, subject: string): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length ? `${path.join('.')}: ${message}` : message,
  );
  throw new InvalidInput(`${subject}: ${faults.join('; ')}`);
}
