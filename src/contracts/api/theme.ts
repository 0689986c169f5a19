import { z } from 'zod';
import { themeSchema } from '../theme';
import { defineEndpoint, idSchema } from './endpoint';

/** The viewer's look, as shoppers get it. */
export const getCompanySetting = defineEndpoint({
  method: 'GET',
  path: '/companySetting/:companyId',
  access: 'companyR',
  params: z.object({ companyId: idSchema }),
  response: themeSchema,
});
