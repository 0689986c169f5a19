import { z } from 'zod';
import { explain } from './issues';
import { manifestMessages } from './outside-plugin/messages';

export const pluginIdSchema = z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, explain(manifestMessages.id));

/** In `plugins.json`, it stands for every plugin that ships with Plinth. */
export const ALL_SHIPPED = '*';

/** An entry that names the folder of an outside plugin, and not one that ships. */
export const isFolder = (entry: string): boolean => /[/\\]|^\.\.?$/.test(entry);

/** `plugins.json`. */
export const pluginListSchema = z.object({
  /** For editors. */
  $schema: z.string().optional(),
  plugins: z.array(
    z
      .string()
      .trim()
      .refine(
        (entry) => entry === ALL_SHIPPED || isFolder(entry) || pluginIdSchema.safeParse(entry).success,
        'An entry is a plugin id (lower-case letters, digits and hyphens), "*", or a folder such as "./my-plugin"',
      ),
  ),
  without: z.array(pluginIdSchema).default([]),
});
