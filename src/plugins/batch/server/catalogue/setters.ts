// The edits that an import runs.
import type { z } from 'zod';
import { set as setDetails } from '../../../details/model';
import { set as setVariant } from '../../../variants/model';
import { TITLES } from './sheet';

export type Settable = keyof typeof setDetails.args.shape | keyof typeof setVariant.args.shape;

const SCHEMAS: Record<Settable, z.ZodType> = { ...setDetails.args.shape, ...setVariant.args.shape };

/** How one column's value is checked and set. */
export interface Setter {
  title: string;
  edit: { id: string };
  field: string;
  schema: z.ZodType;
  /** What a cleared cell stands for, where that is not an empty value. */
  blank?: unknown;
}

export function setterOf(field: Settable): Setter {
  const edit = field in setVariant.args.shape ? setVariant : setDetails;
  return { title: TITLES[field]!, edit, field, schema: SCHEMAS[field] };
}
