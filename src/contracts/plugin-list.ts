import { z } from 'zod';

/** `plugins.json`. */
export const pluginListSchema = z.object({
  plugins: z.array(z.string().regex(/^[a-z][a-z0-9-]*$/, 'A plugin id is lower-case letters, digits and hyphens')),
});
