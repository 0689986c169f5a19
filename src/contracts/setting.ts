import { z } from 'zod';

/** Names one setting for a person: a plugin's field, perhaps `of` a material or an annotation. */
export const settingSchema = z.object({
  plugin: z.string(),
  field: z.string(),
  of: z.string().optional(),
  /** Set for a length, whose values are metres. */
  unit: z.literal('m').optional(),
});
export type SettingName = z.infer<typeof settingSchema>;
