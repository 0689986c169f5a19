import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { FIRST_SOURCE, sourceNameSchema } from '../../../contracts/document';
import { MAX_STEPS, stepSchema } from './step';

/**
 * Makes a further source from one of the model's, with pieces split off or faces flipped. Its parts and materials keep
 * their keys. The document is not changed. There is no job if the same was made before.
 */
export const prepareSource = defineEndpoint({
  method: 'POST',
  path: '/model/:uuid/source/prepare',
  access: 'modelW',
  keyScope: 'write',
  params: z.object({ uuid: idSchema }),
  body: z.object({
    from: z.union([sourceNameSchema, z.literal(FIRST_SOURCE)]),
    steps: z.array(stepSchema).min(1).max(MAX_STEPS),
  }),
  response: z.object({ source: z.string(), jobId: idSchema.optional() }),
});
