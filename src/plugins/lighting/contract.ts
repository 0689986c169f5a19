import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../contracts/api/endpoint';

/**
 * Starts a job that checks and filters the one .hdr or .exr uploaded under the model's id.
 * Once it is done, the lighting may name `file` as its `hdrFile`.
 */
export const addEnvironment = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/environment',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ uuid: idSchema }),
  response: z.object({ file: z.string(), jobId: idSchema }),
});
