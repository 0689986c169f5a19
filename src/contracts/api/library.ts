import { z } from 'zod';
import { COLOURS } from '../conversion';
import { formatSchema, SHIPPED_FORMATS } from '../formats';
import { messageSchema } from '../message';
import { CATEGORIES, modelJobSchema, modelSchema, modelStatusSchema, skuHolderSchema } from '../model';
import { line } from '../text';
import { defineEndpoint, idSchema } from './endpoint';

const params = z.object({ uuid: idSchema });
const ofCompany = z.object({ companyId: idSchema });

export const SORTS = ['newest', 'oldest', 'changed'] as const;
export const MAX_SEARCH_LENGTH = 200;

/** The values of each filter. A model must have one of those chosen, in every filter that is used. */
export const FILTERS = {
  needsWork: ['changes', 'failed', 'warnings', 'duplicates'],
  status: modelStatusSchema.options,
  categories: CATEGORIES,
  color: COLOURS,
  fileType: SHIPPED_FORMATS.map(({ id }) => id),
} as const;
export type Filter = keyof typeof FILTERS;

/** Values with commas between them, or the parameter repeated, in any letter case. */
function anyOf<T extends string>(values: readonly T[], item: z.ZodType<T, string> = z.enum(values)) {
  const known = (given: string): string =>
    values.find((value) => value.toLowerCase() === given.toLowerCase()) ?? given.toLowerCase();
  return z
    .union([z.string(), z.array(z.string())])
    .default('')
    .transform((lists) =>
      [...new Set([lists].flat().flatMap((list) => list.split(',').map((each) => known(each.trim()))))].filter(Boolean),
    )
    .pipe(z.array(item));
}

const search = z.object({
  /** Each word must be part of the name, a variant's name or a SKU. */
  searchString: line(MAX_SEARCH_LENGTH).default(''),
  needsWork: anyOf(FILTERS.needsWork),
  status: anyOf(FILTERS.status),
  categories: anyOf(FILTERS.categories),
  color: anyOf(FILTERS.color),
  /** An outside plugin may add formats, so the server checks these. */
  fileType: anyOf<string>(FILTERS.fileType, formatSchema.shape.id),
  /** The deleted models that can still be restored, instead of the others. */
  deleted: z.stringbool().default(false),
  sortBy: z.enum(SORTS).default('newest'),
  limit: z.coerce.number().int().min(1).max(100).default(15),
  lastIndexKey: z.string().max(200).optional(),
});
export type Search = z.output<typeof search>;

export const searchModels = defineEndpoint({
  method: 'GET',
  path: '/search-models/:companyId',
  access: 'modelR',
  params: ofCompany,
  query: search,
  response: z.object({ items: z.array(modelSchema), lastIndexKey: z.string().optional(), viewerBaseUrl: z.string() }),
});

export const countModels = defineEndpoint({
  method: 'GET',
  path: '/search-models-count/:companyId',
  access: 'modelR',
  params: ofCompany,
  /** With `upTo`, counting the matches of a search or filter stops there. */
  query: search.extend({ upTo: z.coerce.number().int().min(1).max(1e9).optional() }),
  response: z.object({ count: z.number() }),
});

/** The variants that have a SKU, live or in a draft, in any letter case. `except` leaves one model out. */
export const findSku = defineEndpoint({
  method: 'GET',
  path: '/sku/:companyId',
  access: 'modelR',
  params: ofCompany,
  query: z.object({ sku: line(100), except: idSchema.optional() }),
  response: z.object({ items: z.array(skuHolderSchema) }),
});

/** The queued and running jobs, by their models' ids. */
export const getModelJobs = defineEndpoint({
  method: 'GET',
  path: '/model-jobs/:companyId',
  access: 'modelR',
  params: ofCompany,
  response: z.record(z.string(), modelJobSchema),
});

/** Runs the model's failed job again. */
export const retryModel = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/retry',
  access: 'modelW',
  keyScope: 'write',
  params,
  response: modelSchema,
});

/** Takes the model off the web and out of the library at once. It can be restored for 30 days. */
export const deleteModel = defineEndpoint({
  method: 'DELETE',
  path: '/model/:uuid/ALL',
  access: 'modelW',
  keyScope: 'delete',
  params,
  response: z.object({}),
});

export const restoreModel = defineEndpoint({
  method: 'POST',
  path: '/deleted-model/:uuid/restore',
  access: 'modelW',
  params,
  response: modelSchema.extend({
    /** Why a model that was live came back as a draft. */
    notLive: messageSchema.optional(),
  }),
});

/** Removes a deleted model and its files for good. */
export const purgeModel = defineEndpoint({
  method: 'DELETE',
  path: '/deleted-model/:uuid',
  access: 'modelW',
  keyScope: 'delete',
  params,
  response: z.object({}),
});

/** The library's search. It is strict, because ignoring a misspelt field would select every model. */
export const filterSchema = searchModels.query
  .pick({ searchString: true, needsWork: true, status: true, categories: true, color: true, fileType: true })
  .strict();
export type ModelFilter = z.input<typeof filterSchema>;
