import { z } from 'zod';
import { validate, type Plugin } from '../../core';

const fn = z.custom((value) => typeof value === 'function', 'Must be a function');
const schema = z.instanceof(z.ZodObject, { error: 'Must be a z.object()' });
const component = z.custom((value) => value && ['function', 'object'].includes(typeof value), 'Must be a component');
const command = z.object({ kind: z.enum(['edit', 'action']), id: z.string(), args: schema });
const slice = z.object({ kind: z.literal('slice'), key: z.string().regex(/^[a-z][\w.-]{0,63}$/i), schema });
const lazy = z.object({ load: fn });

const pluginSchema = z
  .object({
    requires: z.array(z.string()),
    strings: z.record(z.string(), z.object({})),
    services: z.array(z.object({ token: z.symbol(), create: fn })),
    slices: z.array(slice),
    companySettings: z.array(z.object({ kind: z.literal('companySetting'), key: z.string(), schema })),
    commands: z.array(command),
    keys: z.array(z.object({ key: z.string(), command })),
    panels: z.array(lazy.extend({ id: z.string(), dock: z.enum(['main', 'left', 'right', 'bottom']) })),
    routes: z.array(
      z.object({ path: z.string(), access: z.union([z.enum(['public', 'guest']), z.array(z.string())]) }),
    ),
    places: z.array(z.object({ title: z.string(), path: z.union([z.string(), fn]), icon: component })),
    buttons: z.array(z.object({ command, icon: component })),
    finders: z.array(z.object({ title: z.string(), list: fn.optional(), search: fn.optional() })),
    remedies: z.array(z.object({ codes: z.array(z.string()), title: z.string(), path: z.string() })),
    widgets: z.array(lazy),
    effects: z.array(lazy.extend({ slice })),
    viewportTools: z.array(lazy),
    viewportOverlays: z.array(lazy),
  })
  .partial();

/** An outside plugin may not have been type-checked, and a malformed contribution would crash the workbench. */
export function checkPlugin(exported: unknown): Plugin {
  validate(pluginSchema, exported, 'its default export');
  return exported as Plugin;
}
