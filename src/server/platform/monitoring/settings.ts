import { z } from 'zod';

export const monitoringSettings = {
  PLINTH_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error']))
    .optional(),
  PLINTH_LOG_FORMAT: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['json', 'text']))
    .optional(),
  PLINTH_METRICS_TOKEN: z
    .string()
    .regex(/^\S{16,}$/, 'must be 16 characters or more, without spaces')
    .optional(),
  PLINTH_WORKER_PORT: z.coerce.number().int().min(0).max(65535).optional(),
  PLINTH_DRAIN_SECONDS: z.coerce.number().min(0).max(600).default(0),
  PLINTH_SHUTDOWN_SECONDS: z.coerce.number().min(0).max(3600).default(25),
};
