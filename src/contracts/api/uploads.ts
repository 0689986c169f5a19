import { z } from 'zod';
import { MAX_FILES_PER_MODEL } from '../files';
import { messageSchema } from '../message';
import { line } from '../text';
import { defineEndpoint, idSchema } from './endpoint';

/** A file's path within what the user chose, by which the model refers to it. */
const pathSchema = line(500).min(1);
const grantSchema = z.object({ url: z.string(), fields: z.record(z.string(), z.string()) });

/** What a sender that has sorted a delivery knows of the files that it uploaded. */
export const deliverySchema = z.object({
  /** The model's own file, where several are models. */
  entry: pathSchema.optional(),
  /** Files that could not be sent. A model that needs one is told the reason. */
  skipped: z
    .array(z.object({ path: pathSchema, reason: messageSchema }))
    .max(MAX_FILES_PER_MODEL)
    .optional(),
});
export type Delivery = z.infer<typeof deliverySchema>;

export const checkStorage = defineEndpoint({
  method: 'POST',
  path: '/checkStorage/:companyId/:kilobytes',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ companyId: idSchema, kilobytes: z.coerce.number().min(0) }),
  response: z.object({ noRemainingStorage: z.boolean(), noRemainingModelQuota: z.boolean() }),
});

/** Grants one upload. Post the `fields`, then the file as `file`, to `url` as a multipart form. */
export const presign = defineEndpoint({
  method: 'POST',
  path: '/presigned',
  access: 'modelW',
  keyScope: 'write',
  body: z.object({
    name: pathSchema,
    customerUuid: idSchema,
    modelUuid: idSchema,
    /** With it, a file that is too big is refused before it is sent. */
    bytes: z.int().min(0).optional(),
    // Accepted for the specification's sake. The server chooses where a file is stored.
    fileType: line(200).optional(),
    type: line(50).optional(),
    variant: z.coerce.number().int().min(0).optional(),
    keyPath: line(1000).optional(),
  }),
  response: grantSchema,
});

const declaredFileSchema = z.object({
  name: pathSchema,
  bytes: z.int().min(0),
  /** Any text that changes with the file's content. */
  checksum: line(128).min(1),
});
export type DeclaredFile = z.infer<typeof declaredFileSchema>;

/** Begins an upload in parts, or resumes the caller's unfinished one of the same files. */
export const beginUpload = defineEndpoint({
  method: 'POST',
  path: '/upload',
  access: 'modelW',
  keyScope: 'write',
  body: z.object({
    files: z.array(declaredFileSchema).min(1),
    /** Keeps this upload apart from others of the same files. */
    scope: line(500).optional(),
    /** They are textures, photos or the like, and not a model's files. Their lower limit is then checked at once. */
    asset: z.boolean().optional(),
  }),
  response: z.object({
    id: idSchema,
    /** The size of every part but a file's last. */
    partBytes: z.int(),
    /** For each file, the parts that have not arrived, numbered from 0. */
    missing: z.array(z.array(z.int())),
  }),
});

/** Grants the upload of one part, which is posted as a whole file is after `POST /presigned`. */
export const presignPart = defineEndpoint({
  method: 'POST',
  path: '/upload/:uuid/part',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ uuid: idSchema }),
  body: z.object({ name: pathSchema, part: z.int().min(0) }),
  response: grantSchema,
});

/** Puts the files of an upload whose parts have all arrived under a model's id, for the call that then takes them. */
export const finishUpload = defineEndpoint({
  method: 'POST',
  path: '/upload/:uuid/finish',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ uuid: idSchema }),
  body: z.object({ modelUuid: idSchema }),
  response: z.object({}),
});

/** Drops the files of an upload that did not become a model, by the model's id or the upload's. */
export const cancelUpload = defineEndpoint({
  method: 'DELETE',
  path: '/upload/:uuid',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ uuid: idSchema }),
  response: z.object({}),
});
