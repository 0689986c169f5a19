// The choices of the dialog, put together as the one macro that the server runs.
import { z } from 'zod';
import { getScene } from '../../contracts/api/models';
import { CATEGORIES } from '../../contracts/model';
import type { Resolve } from '../../core';
import { API, I18N, PREFERENCES } from '../../services';
import { COPIED_LOOK, findMacro, lookOf } from '../macros/api';
import type { Macro, MacroStep } from '../macros/contract/macro';

export const MAKE_VARIANTS = 'finishes.makeVariants';
export const AFTERWARDS = {
  save: undefined,
  republish: 'publishing.republish',
  publish: 'publishing.publish',
  unpublish: 'publishing.unpublish',
  delete: 'library.delete',
};

export const recipeSchema = z
  .object({
    /** By name or id, as are the finishes. */
    macro: z.string().min(1),
    /** The copied look, or the id of a model whose saved look is used. */
    look: z.union([z.literal('copied'), z.uuid()]),
    finishes: z.array(z.string().min(1)),
    /** The material that the finishes go on. It may be left out where each model has one. */
    material: z.string().min(1),
    ground: z.boolean(),
    everyVariant: z.boolean(),
    addCategory: z.enum(CATEGORIES),
    removeCategory: z.enum(CATEGORIES),
    afterwards: z.enum(Object.keys(AFTERWARDS) as (keyof typeof AFTERWARDS)[]),
  })
  .partial();
export type Recipe = z.infer<typeof recipeSchema>;

async function lookFor(get: Resolve, look: string): Promise<Macro> {
  const { t } = get(I18N);
  const stored = look !== 'copied' && (await get(API).call(getScene, { params: { uuid: look } }));
  const found = stored ? lookOf(get, stored.model, stored.document, 0) : get(PREFERENCES).get(COPIED_LOOK);
  if (!found) throw get(I18N).error('macros.noLook');
  return { ...found, name: t('batch.lookOf', { name: found.name }) };
}

export async function macroFor(get: Resolve, recipe: Recipe): Promise<Macro> {
  const { finishes = [], material, ground, addCategory, removeCategory, afterwards = 'save' } = recipe;
  const i18n = get(I18N);
  const part = (name: string, command: string, args?: MacroStep['args']): Macro => ({
    format: 1,
    name: i18n.t(name),
    steps: [{ command, args }],
  });
  const own = recipe.macro ? (await findMacro(get, recipe.macro)).macro : undefined;
  const ending = AFTERWARDS[afterwards];
  const parts = [
    recipe.look && (await lookFor(get, recipe.look)),
    own,
    ground && part('batch.field.ground', 'transform.ground', { variant: 'all' }),
    addCategory && part('batch.field.addCategory', 'library.categorise', { categories: addCategory }),
    removeCategory && part('batch.field.removeCategory', 'library.uncategorise', { categories: removeCategory }),
    // After the rest, so that the new variants start from the original as it ends up.
    finishes.length > 0 && part('batch.field.finishes', MAKE_VARIANTS, { material, finishes }),
    ending && part(`batch.field.afterwards.${afterwards}`, ending),
  ].filter((each) => typeof each === 'object');
  if (!parts.length) throw i18n.error('batch.chooseSomething');

  // A macro's own ending goes last, unless the dialog names another.
  const all = parts.flatMap(({ steps }) => steps);
  const endings = all.filter(({ command }) => Object.values(AFTERWARDS).includes(command));
  const names = new Intl.ListFormat(i18n.language, { style: 'narrow', type: 'conjunction' }).format(
    parts.map(({ name }) => name),
  );
  return {
    format: 1,
    name: names.length > 100 ? `${names.slice(0, 99)}…` : names,
    steps: [...all.filter((step) => !endings.includes(step)), ...endings.slice(-1)],
    filesFrom: [...new Set(parts.flatMap(({ filesFrom = [] }) => filesFrom))],
  };
}
