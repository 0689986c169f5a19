import { z } from 'zod';
import { line } from '../text';
import { defineEndpoint, idSchema } from './endpoint';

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
    /** The file's path within what the user chose, by which the model refers to it. */
    name: line(500).min(1),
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
  response: z.object({ url: z.string(), fields: z.record(z.string(), z.string()) }),
});

/** Drops the files of an upload that did not become a model. */
export const cancelUpload = defineEndpoint({
  method: 'DELETE',
  path: '/upload/:uuid',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ uuid: idSchema }),
  response: z.object({}),
});
