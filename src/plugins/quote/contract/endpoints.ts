import { z } from 'zod';
import { defineEndpoint } from '../../../contracts/api/endpoint';
import { quoteSchema } from './quote';

/**
 * Asks the operator for a quote on making models. A visitor gives their name, email, organization and phone.
 * A member gives `companyId` instead, with a token that has the scope `designServiceW`.
 */
export const requestQuote = defineEndpoint({
  method: 'POST',
  path: '/create-request',
  access: 'public',
  body: quoteSchema,
  response: z.object({
    id: z.uuid(),
    /** False when the request is stored, but its mail to the operator has to be tried again. */
    mailed: z.boolean(),
  }),
});
