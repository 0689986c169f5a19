import { z } from 'zod';

export const jobSchema = z.object({
  id: z.uuid(),
  state: z.enum(['queued', 'running', 'done', 'failed']),
  /** What the job is doing now, and how much of the whole is done, from 0 to 1. */
  step: z.string(),
  progress: z.number(),
  error: z.string().optional(),
  warnings: z.array(z.string()),
});
export type Job = z.infer<typeof jobSchema>;
