import { z } from 'zod';
import { draftFindingSchema } from '../audit';
import { documentSchema, MAX_DOCUMENT_BYTES, MAX_VARIANTS } from '../document';
import { jobSchema } from '../job';
import { messageSchema } from '../message';
import { modelSchema } from '../model';
import { defineEndpoint, idSchema } from './endpoint';

const params = z.object({ uuid: idSchema });
/** Identifies a build of a draft: a hash of its inputs. */
const stampSchema = z.string().regex(/^[0-9a-f]{24}$/);

export const variantsSchema = z.array(z.int().min(0)).min(1).max(MAX_VARIANTS);

/**
 * Starts a job that releases the saved document. With `variants`, the others stay as they are live.
 * With `revision`, it answers 409 if another has been saved since. A later unpublish or roll back cancels the job.
 */
export const publishModel = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/publish',
  access: 'modelW',
  keyScope: 'publish',
  params,
  body: z.object({ variants: variantsSchema.optional(), revision: z.int32().optional() }).nullish(),
  response: jobSchema,
});

/** Hides the model from visitors at once. Its releases are kept. */
export const unpublishModel = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/unpublish',
  access: 'modelW',
  keyScope: 'publish',
  params,
  response: modelSchema,
});

const partSchema = z.object({ file: z.string(), bytes: z.number() });
export const releaseFilesSchema = z.object({
  web: partSchema,
  android: partSchema,
  ios: partSchema.optional(),
  poster: partSchema,
});

const releaseSchema = z.object({
  id: idSchema,
  createdTime: z.number(),
  /** A member's name, or empty. */
  publishedBy: z.string(),
  revision: z.int(),
  live: z.boolean(),
  variants: z.array(z.object({ index: z.int(), name: z.string(), sku: z.string(), files: releaseFilesSchema })),
});
export type ReleaseSummary = z.infer<typeof releaseSchema>;

/** The kept releases, the newest first. */
export const listReleases = defineEndpoint({
  method: 'GET',
  path: '/model/:uuid/releases',
  access: 'modelR',
  params,
  response: z.object({ items: z.array(releaseSchema) }),
});

/** Makes a kept release the live one. The draft stays as it is. */
export const rollBackModel = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/rollBack',
  access: 'modelW',
  keyScope: 'publish',
  params,
  body: z.object({ release: idSchema }),
  response: modelSchema,
});

/** Makes the files of the saved draft, or of unsaved edits, without publishing them. There is no job when they exist. */
export const buildDraft = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/build',
  access: 'modelW',
  params,
  maxBodyBytes: MAX_DOCUMENT_BYTES,
  body: z.object({ document: documentSchema.optional() }).nullish(),
  response: z.object({ stamp: stampSchema, jobId: idSchema.optional() }),
});

/** The readiness audit of a build: by default of the saved draft. `findings` is absent until that is built. */
export const getAudit = defineEndpoint({
  method: 'GET',
  path: '/model/:uuid/audit',
  access: 'modelR',
  params,
  query: z.object({ stamp: stampSchema.optional() }),
  response: z.object({
    findings: z.array(draftFindingSchema).optional(),
    /** Why no model can be published, while a plugin whose rules block Publish has not loaded. */
    rulesOff: messageSchema.optional(),
  }),
});

/** A token that shows a build, by its stamp, or a kept release for an hour, wherever a model's id works. */
export const createPreview = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/preview',
  access: 'modelW',
  params,
  body: z.object({ of: z.union([stampSchema, idSchema]) }),
  response: z.object({ token: idSchema }),
});

export const reviewDaysSchema = z.int().min(1).max(90);
export const DEFAULT_REVIEW_DAYS = 7;

const reviewLinkSchema = z.object({ token: idSchema, url: z.string(), createdBy: z.string(), expiresTime: z.number() });
export type ReviewLink = z.infer<typeof reviewLinkSchema>;

/** The review links that have not expired, the newest first. */
export const listReviewLinks = defineEndpoint({
  method: 'GET',
  path: '/model/:uuid/reviews',
  access: 'modelR',
  params,
  response: z.object({ items: z.array(reviewLinkSchema) }),
});

/** A link that shows the saved draft to anyone who has it, once the job, if there is one, is done. */
export const createReviewLink = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/reviews',
  access: 'modelW',
  params,
  body: z.object({ days: reviewDaysSchema.default(DEFAULT_REVIEW_DAYS) }),
  response: reviewLinkSchema.extend({ jobId: idSchema.optional() }),
});

export const revokeReviewLink = defineEndpoint({
  method: 'DELETE',
  path: '/model/:uuid/reviews/:token',
  access: 'modelW',
  params: params.extend({ token: idSchema }),
  response: z.object({}),
});
