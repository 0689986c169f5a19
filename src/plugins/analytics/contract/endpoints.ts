import { z } from 'zod';
import { defineEndpoint, idSchema } from '../../../contracts/api/endpoint';
import { explain } from '../../../contracts/issues';
import { DEVICES, SOURCES } from './events';
import { analyticsMessages } from './messages';

export const FIRST_DAY = '1970-01-01';
export const LAST_DAY = '2999-12-31';
/** The most days that one answer lists: ten years. */
export const MAX_DAYS = 3653;

export const daySchema = z.iso.date({ ...explain(analyticsMessages.invalidDay), abort: true }).refine(
  (day) => day >= FIRST_DAY && day <= LAST_DAY,
  explain(() => analyticsMessages.dayOutOfRange({ first: FIRST_DAY, last: LAST_DAY })),
);

/** Both days are included. Without them the period is the last month, up to today. */
const period = z.object({
  companyId: idSchema.optional(),
  dateFrom: daySchema.optional(),
  dateTo: daySchema.optional(),
  /** Other names for the same two days. */
  startDate: daySchema.optional(),
  endDate: daySchema.optional(),
  /** An IANA name, such as Asia/Kathmandu. Days begin at its midnight. */
  timeZone: z.string().max(64).default('UTC'),
});
export type PeriodQuery = z.output<typeof period>;

const totals = z.object({ views: z.number(), arViews: z.number(), addedToCollection: z.number() });
export type Totals = z.infer<typeof totals>;

/** The same three figures, as the rows of a table name them. `count` is the 3D views. */
const figures = z.object({ count: z.number(), arCount: z.number(), addedToCollection: z.number() });
export type Figures = z.infer<typeof figures>;

export const searchCount = defineEndpoint({
  method: 'GET',
  path: '/searchCount',
  access: 'modelR',
  query: period,
  response: totals,
});

/** Every day of the period, in order. `count` is the views of the type asked for. */
export const searchViewCountPerDay = defineEndpoint({
  method: 'GET',
  path: '/searchViewCountPerDay',
  access: 'modelR',
  query: period.extend({
    viewType: z
      .string()
      .toUpperCase()
      .pipe(z.enum(['3D', 'AR']))
      .default('3D'),
  }),
  response: z.array(totals.extend({ day: z.string(), count: z.number() })),
});

/** The models that had events, the most viewed first. One that was removed for good has no name. */
export const searchModelViewCount = defineEndpoint({
  method: 'GET',
  path: '/searchModelViewCount',
  access: 'modelR',
  query: period,
  response: z.array(figures.extend({ modelId: z.string(), name: z.string().optional(), deleted: z.boolean() })),
});

export const searchSourceTypeCount = defineEndpoint({
  method: 'GET',
  path: '/searchSourceTypeCount',
  access: 'modelR',
  query: period,
  response: z.array(figures.extend({ source: z.enum(SOURCES) })),
});

/** The ten embedding sites with the most views. */
export const searchSiteCount = defineEndpoint({
  method: 'GET',
  path: '/searchSiteCount',
  access: 'modelR',
  query: period,
  response: z.array(figures.extend({ site: z.string() })),
});

export const searchModelBreakdown = defineEndpoint({
  method: 'GET',
  path: '/searchModelBreakdown/:uuid',
  access: 'modelR',
  params: z.object({ uuid: idSchema }),
  query: period,
  response: z.object({
    variants: z.array(figures.extend({ variant: z.int(), name: z.string() })),
    devices: z.array(figures.extend({ device: z.enum(DEVICES) })),
  }),
});
