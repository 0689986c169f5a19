import { z } from 'zod';
import { planSchema } from './plans';
import { line } from './text';

export const INDUSTRIES = [
  'Furniture & Homeware',
  'Construction',
  'Interior Design / Architecture',
  'Fashion',
  'Automotive',
  'Technology',
  'School/ University',
  'Student',
  'Other',
] as const;

export const ECOMMERCE_PLATFORMS = [
  'shopify',
  'wooCommerce',
  'bigCommerce',
  'Magento',
  'WordPress',
  'salesforce',
  'squarespace',
  'wix',
  'Square',
  'Other',
] as const;

export const onboardingSchema = z.object({
  type: line(100).min(1),
  name: line(200).optional(),
  address: line(500).optional(),
  website: line(500).optional(),
  city: line(100).min(1),
  country: line(100).min(1),
  sellonline: z.boolean().optional(),
  ecommercePlatform: line(50).optional(),
  sendGuide: z.boolean(),
  subscribe: z.boolean(),
  /** Accepted for the specification's sake. The caller's token says who they are. */
  userId: line(320).optional(),
  contactEmail: z.union([z.email(), z.literal('')]).optional(),
});
export type Onboarding = z.infer<typeof onboardingSchema>;

export const companySchema = z.object({
  id: z.uuid(),
  name: z.string(),
  type: z.string(),
  address: z.string(),
  website: z.string(),
  city: z.string(),
  country: z.string(),
  contactEmail: z.string(),
  ecommercePlatform: z.string(),
  plan: planSchema,
  storageBytes: z.number(),
  modelCount: z.number(),
});
export type Company = z.infer<typeof companySchema>;
