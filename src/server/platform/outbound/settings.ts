import { z } from 'zod';
import { isRange } from './guard';

const list = z.string().transform((text) => text.split(',').map((item) => item.trim()));

export const outboundSettings = {
  PLINTH_OUTBOUND_ALLOW: list
    .refine((items) => items.every(isRange), 'must list addresses, ranges such as 10.0.0.0/8, loopback or uniquelocal')
    .default([]),
  PLINTH_SECRET_KEY: list
    .refine((keys) => keys.every((key) => key.length >= 32), 'must have 32 characters or more: openssl rand -hex 32')
    .optional(),
};
