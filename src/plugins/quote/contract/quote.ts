import { z } from 'zod';
import { phoneSchema } from '../../../contracts/company';
import { asEmail } from '../../../contracts/email';
import { explain } from '../../../contracts/issues';
import { line } from '../../../contracts/text';
import { quoteMessages as messages } from './messages';

export const COMPLEXITIES = ['simple', 'medium', 'hard', 'complex'] as const;
export const BANDS = ['none', '1-50', '50-200', '200+'] as const;

const band = z.enum(BANDS).default('none');
export const quantitiesSchema = z.object({ simple: band, medium: band, hard: band, complex: band });
/** How many models of each complexity are wanted. */
export type Quantities = z.infer<typeof quantitiesSchema>;

export const asksForAny = (quantities: Quantities): boolean => COMPLEXITIES.some((each) => quantities[each] !== 'none');

/** The contact details that someone without a company must give. */
export const visitorSchema = z.object({
  firstName: line(100).min(1, explain(messages.firstNameRequired)),
  lastName: line(100).min(1, explain(messages.lastNameRequired)),
  email: asEmail(line(320), messages.emailInvalid).min(1, explain(messages.emailRequired)),
  organization: line(200).min(1, explain(messages.organizationRequired)),
  phone: phoneSchema.min(1, explain(messages.phoneRequired)),
});
export type Visitor = z.infer<typeof visitorSchema>;

/** The quantities, with either a `companyId` or all of a visitor's details. */
export const quoteSchema = quantitiesSchema
  .extend({ companyId: z.uuid().toLowerCase().optional(), ...visitorSchema.partial().shape })
  .refine(asksForAny, { path: ['simple'], ...explain(messages.noQuantity) });
