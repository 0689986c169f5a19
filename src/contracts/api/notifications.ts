import { z } from 'zod';
import { messageSchema } from '../message';
import { defineEndpoint } from './endpoint';

const notificationSchema = z.object({
  /** The job's. */
  id: z.uuid(),
  kind: z.string(),
  variant: z.enum(['success', 'warning', 'error']),
  /** The cause of a failure, or else the warnings. */
  details: z.array(messageSchema),
  /** Their English texts, one to a line. */
  message: z.string(),
  /** Absent when the model is gone, as after a refused upload. */
  model: z.object({ id: z.uuid(), name: z.string() }).optional(),
  time: z.iso.datetime(),
});
export type Notification = z.infer<typeof notificationSchema>;

/** The company's last 50 jobs that finished or failed, of those started in the past week. */
export const getNotifications = defineEndpoint({
  method: 'GET',
  path: '/notifications',
  access: 'modelR',
  response: z.object({ items: z.array(notificationSchema), working: z.boolean() }),
});
