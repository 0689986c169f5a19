import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../contracts/api/endpoint';
import { filterSchema, type ModelFilter } from '../../contracts/api/library';
import { explain } from '../../contracts/issues';
import { columnReadingSchema, mappingSchema } from '../../contracts/mapping';
import { errorFields, messageSchema } from '../../contracts/message';
import { settingSchema } from '../../contracts/setting';
import { encodingSchema } from '../../contracts/text';
import { ENDINGS, macroSchema } from '../macros/contract/macro';
import { batchFieldMessages } from '../macros/contract/messages';

export const MAX_BATCH_MODELS = 10_000;
export const MAX_CATALOGUE_BYTES = 10_000_000;
/** A batch and its results are kept this long. */
export const BATCH_DAYS = 30;

const params = z.object({ uuid: idSchema });
const ofCompany = z.object({ companyId: idSchema });

export type Target = { models?: string[]; filter?: ModelFilter };

export const RESULT_STATES = ['waiting', 'publishing', 'done', 'unchanged', 'failed', 'cancelled'] as const;
export type ResultState = (typeof RESULT_STATES)[number];

export const batchSchema = z.object({
  id: idSchema,
  name: z.string(),
  dryRun: z.boolean(),
  /** Its last step, if that publishes, unpublishes or deletes. */
  ending: z.enum(ENDINGS).optional(),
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

/** A setting that changed. One that holds a structure, such as a material's textures, has no `from` and `to`. */
const changeSchema = settingSchema.extend({
  /** Absent where it is the model's, or the same in every variant. */
  variant: z.int().optional(),
  variantName: z.string().optional(),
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
  /** What it left as it was, such as variants that are held back, and what to look at, such as a SKU that another has. */
  notes: z.array(messageSchema),
  ...errorFields,
});
export type BatchResult = z.infer<typeof resultSchema>;

/** Runs a macro on the `models`, or on those that `filter` finds now. The empty filter finds all. */
export const startBatch = defineEndpoint({
  method: 'POST',
  path: '/batch',
  access: 'modelW',
  // The handler checks the scopes that the steps need.
  keyScope: 'read',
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
  keyScope: 'write',
  params,
  response: batchSchema,
});

/** Starts a new batch. After a dry run it runs for real, and otherwise it retries the failed and cancelled models. */
export const continueBatch = defineEndpoint({
  method: 'POST',
  path: '/batch/:uuid/continue',
  access: 'modelW',
  // The handler checks the scopes that the steps need.
  keyScope: 'read',
  params,
  response: batchSchema,
});

/** The models that a filter finds, with a row for each variant: as CSV, or as a workbook in base64. */
export const exportCatalogue = defineEndpoint({
  method: 'GET',
  path: '/catalogue/:companyId',
  access: 'modelR',
  params: ofCompany,
  query: filterSchema.extend({ format: z.enum(['csv', 'xlsx']).default('csv') }),
  response: z.object({ csv: z.string().optional(), xlsx: z.string().optional(), models: z.int() }),
});

const fileFields = {
  /** A workbook or a CSV file, in base64. */
  content: z.base64(),
  /** Of a CSV file that is not Unicode, such as `windows-1254`. */
  encoding: encodingSchema.optional(),
  /** For this file. It wins over the company's mapping, and is not added to it. */
  mapping: mappingSchema.pick({ columns: true }).optional(),
};

const catalogueColumnsSchema = z.object({
  columns: z.array(columnReadingSchema),
  /** What a mapping may read a column as. A plugin's columns have a title. */
  meanings: z.array(z.object({ id: z.string(), title: z.string().optional() })),
  /** Why an import would be refused until a mapping says more. */
  problem: messageSchema.optional(),
});
export type CatalogueColumns = z.infer<typeof catalogueColumnsSchema>;

/** What an import would read each of a file's columns as. */
export const readCatalogueColumns = defineEndpoint({
  method: 'POST',
  path: '/catalogue/:companyId/columns',
  access: 'modelW',
  keyScope: 'write',
  params: ofCompany,
  maxBodyBytes: MAX_CATALOGUE_BYTES * 1.4,
  body: z.strictObject(fileFields),
  response: catalogueColumnsSchema,
});

/** Starts a batch that gives each model the values in its rows. */
export const importCatalogue = defineEndpoint({
  method: 'POST',
  path: '/catalogue/:companyId',
  access: 'modelW',
  keyScope: 'write',
  params: ofCompany,
  maxBodyBytes: MAX_CATALOGUE_BYTES * 1.4,
  body: z.strictObject({
    name: macroSchema.shape.name,
    ...fileFields,
    dryRun: z.boolean().default(false),
    /** Publishes the live models that the file changes. */
    republish: z.boolean().default(false),
    /** Also changes the models that were saved after the file was exported. */
    overwrite: z.boolean().default(false),
    /** The collection of `plinth push` in which a `file` column names files. */
    collection: z.string().max(200).optional(),
    /** Applies only the cells that changed since the last import with this option. */
    onlyChanged: z.boolean().default(false),
    /** The paths and names of files that have no model. Their rows are left out, and do not fail. */
    without: z
      .array(z.string().max(500))
      .max(MAX_BATCH_MODELS * 2)
      .optional(),
  }),
  response: batchSchema.extend({ columns: z.array(columnReadingSchema) }),
});
