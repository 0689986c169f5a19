import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../contracts/api/endpoint';
import { themeSchema } from '../../contracts/theme';

const params = z.object({ companyId: idSchema });

/** Changes the fields that are given. Viewers follow without a publish. */
export const putCompanySetting = defineEndpoint({
  method: 'PUT',
  path: '/companySetting/:companyId',
  access: 'companyW',
  params,
  body: themeSchema.partial(),
  response: themeSchema,
});
