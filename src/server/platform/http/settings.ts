import { z } from 'zod';

const range = z.union([z.enum(['loopback', 'uniquelocal']), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);

const ranges = (fault: string) =>
  z
    .string()
    .transform((list) =>
      list
        .toLowerCase()
        .split(/[\s,]+/)
        .filter((each) => each && each !== 'none'),
    )
    .refine((list) => list.every((each) => range.safeParse(each).success && !each.endsWith('/0')), fault);

export const httpSettings = {
  PLINTH_CERT: z.string().optional(),
  PLINTH_KEY: z.string().optional(),
  PLINTH_TRUST_PROXY: ranges(
    'must list the addresses of your proxies, such as 127.0.0.1, 10.0.0.0/8 or loopback',
  ).optional(),
  PLINTH_REQUESTS_PER_MINUTE: z.coerce.number().int().min(1).max(1e9).default(6000),
  PLINTH_RATE_EXEMPT: ranges('must list addresses such as 192.0.2.7, 10.0.0.0/8 or loopback, or be none').default([
    'loopback',
  ]),
};
