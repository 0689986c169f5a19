import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { sourceNameSchema } from '../../../contracts/document';
import { line } from '../../../contracts/text';

/** Names a folder, so that files with the same path in two folders stay separate. */
const collection = line(200).min(1);

const pushedSchema = z.object({
  /** The model's file, within the folder. */
  path: line(500).min(1),
  /** A hash of its files and options. */
  fingerprint: z.string().regex(/^[0-9a-f]{64}$/),
});

/** A hash of where the folder lay when it was last pushed. */
const originSchema = z.string().regex(/^[0-9a-f]{64}$/);

const listedSchema = pushedSchema.extend({
  modelId: idSchema,
  /** It was published after these files arrived. */
  published: z.boolean(),
  /** It is live, and the last push's changes are not. */
  draft: z.boolean(),
  /** It was unpublished on purpose, so a push leaves it so. */
  unpublished: z.boolean(),
  /** It is live, and has a colleague's draft, so a push does not publish it. */
  othersChanges: z.boolean(),
  /** The variants that its files brought after the first push. */
  added: z.array(z.int()),
  /** The job that is converting it for the first time. */
  jobId: idSchema.optional(),
  /** A fault of the server stopped that job. The files are kept, for another try. */
  failed: z.boolean().optional(),
});
export type Pushed = z.infer<typeof listedSchema>;

/** The models that `plinth push` made of a folder's files. */
export const listPushed = defineEndpoint({
  method: 'GET',
  path: '/pushed/:companyId',
  access: 'modelR',
  params: z.object({ companyId: idSchema }),
  query: z.object({ collection }),
  response: z.object({
    items: z.array(listedSchema),
    /** The files whose models were deleted. */
    deleted: z.array(pushedSchema),
    origin: originSchema.optional(),
  }),
});

/** Records which file a model comes from. A `source` replaces the old one, and the edits are carried over. */
export const recordPush = defineEndpoint({
  method: 'PUT',
  path: '/model/:uuid/pushed',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ uuid: idSchema }),
  body: pushedSchema.extend({ collection, source: sourceNameSchema.optional() }),
  /** The edits that could not be carried over to the new source. */
  response: z.object({ losses: z.array(z.object({ variant: z.int(), what: z.string(), name: z.string() })) }),
});

/** Records where a collection's folder is, so that another folder of the same name is not taken for it. */
export const recordFolder = defineEndpoint({
  method: 'PUT',
  path: '/pushed/:companyId',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ companyId: idSchema }),
  body: z.object({ collection, origin: originSchema }),
  response: z.object({}),
});
