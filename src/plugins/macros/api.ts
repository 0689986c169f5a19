import { z } from 'zod';
import type { StoredMacro } from './contract/endpoints';
import { macroSchema } from './contract/macro';
import { fold } from '../../contracts/text';
import { token, type Choice, type Resolve } from '../../core';
import { definePreference, I18N, type Query } from '../../services';

export { lookOf } from './look';

export const MACROS = token<Query<{ items: StoredMacro[] }>>('macros');

/** The look that the user copied last, as a macro under its model's name. */
export const COPIED_LOOK = definePreference({ key: 'macros.look', schema: z.nullable(macroSchema), fallback: null });

export const macroChoices = (get: Resolve): Choice[] =>
  (get(MACROS).data?.items ?? []).map(({ id, macro }) => ({ value: id, label: macro.name }));

/** By id or by name, as the server has it now. */
export async function findMacro(get: Resolve, wanted: string): Promise<StoredMacro> {
  const { items } = await get(MACROS).fetch();
  const found = items.find(({ id, macro }) => id === wanted || fold(macro.name) === fold(wanted));
  if (!found) throw get(I18N).error('macros.missing', { name: wanted });
  return found;
}
