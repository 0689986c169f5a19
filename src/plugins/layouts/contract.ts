import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../contracts/api/endpoint';
import { layoutNodeSchema } from '../../contracts/layout';
import { line } from '../../contracts/text';

export const MAX_LAYOUTS = 50;
export const layoutNameSchema = line(60).min(1);

export const storedLayoutSchema = z.object({
  format: z.literal(1),
  /** The part of the workbench that it is for, such as the editor. */
  arrangement: line(60).min(1),
  root: layoutNodeSchema,
});
export type StoredLayout = z.infer<typeof storedLayoutSchema>;

const settings = z.object({ name: layoutNameSchema, shared: z.boolean(), layout: storedLayoutSchema });
const named = settings.extend({
  id: z.string(),
  mine: z.boolean(),
  /** Empty once the author has left the company. */
  author: z.string(),
});
export type NamedLayout = z.infer<typeof named>;

const ofCompany = z.object({ companyId: idSchema });
const ofOne = ofCompany.extend({ uuid: idSchema });

/** The caller's layouts, and those that colleagues share. */
export const listLayouts = defineEndpoint({
  method: 'GET',
  path: '/company/:companyId/layouts',
  access: 'companyR',
  params: ofCompany,
  response: z.object({ items: z.array(named) }),
});

/** Any member may save layouts. Saving under a name that the caller already uses replaces that layout. */
export const saveLayout = defineEndpoint({
  method: 'POST',
  path: '/company/:companyId/layouts',
  access: 'session',
  params: ofCompany,
  body: settings,
  response: z.object({ id: z.string() }),
});

/** Allowed for its author, and for an admin while it is shared. */
export const changeLayout = defineEndpoint({
  method: 'PUT',
  path: '/company/:companyId/layouts/:uuid',
  access: 'session',
  params: ofOne,
  body: settings.partial(),
  response: z.object({}),
});

/** Allowed for its author, and for an admin while it is shared. */
export const deleteLayout = defineEndpoint({
  method: 'DELETE',
  path: '/company/:companyId/layouts/:uuid',
  access: 'session',
  params: ofOne,
  response: z.object({}),
});
