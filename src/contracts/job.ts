import { z } from 'zod';
import { errorFields, warningFields } from './message';

export const jobSchema = z.object({
  id: z.uuid(),
  state: z.enum(['queued', 'running', 'done', 'failed']),
  /** What the job is doing now, and how much of the whole is done, from 0 to 1. */
  step: z.string(),
  progress: z.number(),
  ...errorFields,
  ...warningFields,
});
export type Job = z.infer<typeof jobSchema>;
