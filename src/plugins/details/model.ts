import { z } from 'zod';
import { categoriesSchema, modelNameSchema } from '../../contracts/model';
import { canEdit, defineEdit, defineSlice } from '../../core';

// An empty name is a valid edit. It is Save that asks for one.
const schema = z.object({ name: modelNameSchema, categories: categoriesSchema });

export const details = defineSlice({ key: 'details', scope: 'model', schema, defaults: { name: '', categories: [] } });

export const set = defineEdit({
  id: 'details.set',
  args: schema.partial(),
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(details), args),
});
