import { z } from 'zod';
import { explain } from '../issues';
import { macroSchema } from '../macro';
import { batchFieldMessages } from '../macro/messages';
import { errorFields } from '../message';
import { defineEndpoint, idSchema } from './endpoint';
import { searchModels } from './library';

export const MAX_BATCH_MODELS = 10_000;
export const MAX_CATALOGUE_BYTES = 10_000_000;
/** A batch and its results are kept this long. */
export const BATCH_DAYS = 30;

const params = z.object({ uuid: idSchema });
const ofCompany = z.object({ companyId: idSchema });

/** The library's search. It is strict, because ignoring a misspelt field would select every model. */
export const filterSchema = searchModels.query
  .pick({ searchString: true, needsWork: true, status: true, categories: true, color: true, fileType: true })
  .strict();
export type ModelFilter = z.input<typeof filterSchema>;

export type Target = { models?: string[]; filter?: ModelFilter };

export const RESULT_STATES = ['waiting', 'publishing', 'done', 'unchanged', 'failed', 'cancelled'] as const;
export type ResultState = (typeof RESULT_STATES)[number];

export const batchSchema = z.object({
  id: idSchema,
  name: z.string(),
  dryRun: z.boolean(),
  state: z.enum(['running', 'cancelling', 'done', 'cancelled']),
  /** It has been continued as another batch. */
  continued: z.boolean(),
  total: z.int(),
  counts: z.record(z.enum(RESULT_STATES), z.int()),
  /** Of an import: the file's columns that were not read. */
  ignored: z.array(z.string()),
  /** Empty once they have left the company. */
  createdBy: z.string(),
  createdTime: z.number(),
});
export type Batch = z.infer<typeof batchSchema>;

export const isUnderWay = ({ state }: Batch): boolean => state === 'running' || state === 'cancelling';
export const finishedOf = ({ total, counts }: Batch): number => total - counts.waiting - counts.publishing;

/** A setting that changed. One that holds a structure, such as a material's edits, has no `from` and `to`. */
const changeSchema = z.object({
  plugin: z.string(),
  field: z.string(),
  variant: z.int().optional(),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
});
export type Change = z.infer<typeof changeSchema>;

export const OUTCOMES = ['published', 'withSavedChanges', 'notLive', 'unpublished', 'deleted'] as const;
export type Outcome = (typeof OUTCOMES)[number];

const resultSchema = z.object({
  position: z.int(),
  /** Absent for a row of a file that names no model. */
  modelId: idSchema.optional(),
  name: z.string(),
  state: z.enum(RESULT_STATES),
  /** Its edits are stored, even if publishing then failed. */
  saved: z.boolean(),
  changes: z.array(changeSchema),
  outcomes: z.array(z.enum(OUTCOMES)),
  ...errorFields,
});
export type BatchResult = z.infer<typeof resultSchema>;

/** Runs a macro on the `models`, or on those that `filter` finds now. The empty filter finds all. */
export const startBatch = defineEndpoint({
  method: 'POST',
  path: '/batch',
  access: 'modelW',
  body: z
    .strictObject({
      companyId: idSchema.optional(),
      macro: macroSchema,
      models: z.array(idSchema).min(1).max(MAX_BATCH_MODELS).optional(),
      filter: filterSchema.optional(),
      /** An edit that names no variant goes to all of them, not only to the original. */
      everyVariant: z.boolean().default(false),
      dryRun: z.boolean().default(false),
    })
    .refine(({ models, filter }) => !models !== !filter, explain(batchFieldMessages.oneTarget)),
  response: batchSchema,
});

/** The latest 50, newest first. */
export const listBatches = defineEndpoint({
  method: 'GET',
  path: '/batches/:companyId',
  access: 'modelR',
  params: ofCompany,
  response: z.object({ items: z.array(batchSchema) }),
});

/** A batch, and a page of its results. */
export const getBatch = defineEndpoint({
  method: 'GET',
  path: '/batch/:uuid',
  access: 'modelR',
  params,
  query: z.object({
    state: z.enum(RESULT_STATES).optional(),
    offset: z.coerce.number().int().min(0).max(1e6).default(0),
    limit: z.coerce.number().int().min(0).max(1000).default(100),
  }),
  response: batchSchema.extend({ results: z.array(resultSchema) }),
});

/** Models that are done stay as they are, and one that is being published finishes. */
export const cancelBatch = defineEndpoint({
  method: 'POST',
  path: '/batch/:uuid/cancel',
  access: 'modelW',
  params,
  response: batchSchema,
});

/** Starts a new batch. After a dry run it runs for real, and otherwise it retries the failed and cancelled models. */
export const continueBatch = defineEndpoint({
  method: 'POST',
  path: '/batch/:uuid/continue',
  access: 'modelW',
  params,
  response: batchSchema,
});

/** The models that a filter finds, as CSV with a row for each variant. */
export const exportCatalogue = defineEndpoint({
  method: 'GET',
  path: '/catalogue/:companyId',
  access: 'modelR',
  params: ofCompany,
  query: filterSchema,
  response: z.object({ csv: z.string(), models: z.int() }),
});

/** Starts a batch that gives each model the values in its rows. */
export const importCatalogue = defineEndpoint({
  method: 'POST',
  path: '/catalogue/:companyId',
  access: 'modelW',
  params: ofCompany,
  maxBodyBytes: MAX_CATALOGUE_BYTES * 1.4,
  body: z.strictObject({
    name: macroSchema.shape.name,
    /** The file's bytes in base64, so that any encoding arrives whole. */
    content: z.base64(),
    dryRun: z.boolean().default(false),
    /** Publishes the live models that the file changes. */
    republish: z.boolean().default(false),
    /** Also changes the models that were saved after the file was exported. */
    overwrite: z.boolean().default(false),
    /** The collection of `plinth push` in which a `file` column names files. */
    collection: z.string().max(200).optional(),
  }),
  response: batchSchema,
});
