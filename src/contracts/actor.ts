import { z } from 'zod';

/** With the name that it had at the time, since a member may leave and a key be revoked. */
const named = z.object({ id: z.string(), name: z.string() });

/** Who did something. */
export const actorSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('member'), member: named }),
  z.object({ type: z.literal('key'), key: named, member: named }),
  /** Someone without an account. `id` is never the link's token, and `name` is what they call themselves, if anything. */
  z.object({ type: z.literal('link'), link: named }),
  /** A sweep, background work, or an automatic sync. */
  z.object({ type: z.literal('plinth') }),
]);
export type Actor = z.infer<typeof actorSchema>;
