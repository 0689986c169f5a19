import { canEdit, defineColumns, defineEdit, defineSlice } from 'plinth/plugin';
import { z } from 'zod';
import { strings } from './strings';

const schema = z.object({
  cleaning: z.enum(['unknown', 'wipe', 'hand-wash', 'dry-clean']),
  advice: z.string().trim().max(300),
  staffNote: z.string().trim().max(300),
});

export const care = defineSlice({
  key: 'care-label',
  scope: 'variant',
  schema,
  defaults: { cleaning: 'unknown', advice: '', staffNote: '' },
  public: ['cleaning', 'advice'],
});
export type Label = Omit<z.infer<typeof schema>, 'staffNote'>;

export const set = defineEdit({
  id: 'care-label.set',
  args: schema.partial(),
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(care), args),
});

export const columns = defineColumns({ slice: care, edit: set, fields: ['cleaning', 'advice'], strings });
export { policy } from './policy';
