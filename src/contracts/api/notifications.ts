import { z } from 'zod';
import { actorSchema } from '../actor';
import { messageSchema } from '../message';
import { defineEndpoint } from './endpoint';

const notificationSchema = z.object({
  id: z.uuid(),
  /** A job's kind, or `message` for what a feature sent. */
  kind: z.string(),
  /** Absent for a job. */
  title: messageSchema.optional(),
  /** A workbench command that leads to what it is about. */
  link: z.object({ command: z.string(), args: z.record(z.string(), z.unknown()).optional() }).optional(),
  actor: actorSchema.optional(),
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

/** The company's last 50 jobs that finished or failed, of those started in the past week, and the caller's last 50 messages. */
export const getNotifications = defineEndpoint({
  method: 'GET',
  path: '/notifications',
  access: 'modelR',
  response: z.object({ items: z.array(notificationSchema), working: z.boolean() }),
});
