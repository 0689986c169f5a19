import { z } from 'zod';
import { defineEndpoint, idSchema } from './endpoint';

const params = z.object({ companyId: idSchema });
const fieldsSchema = z.record(z.string(), z.unknown());
const response = z.object({ settings: z.record(z.string(), fieldsSchema) });

/** What the outside plugins keep for the whole company, by each setting's key. */
export const getPluginSettings = defineEndpoint({
  method: 'GET',
  path: '/pluginSettings/:companyId',
  access: 'companyR',
  params,
  response,
});

/** Changes the given fields of one setting, and leaves its others. */
export const changePluginSetting = defineEndpoint({
  method: 'POST',
  path: '/pluginSettings/:companyId',
  access: 'companyW',
  params,
  maxBodyBytes: 100_000,
  body: z.strictObject({ key: z.string().max(100), changes: fieldsSchema }),
  response,
});
