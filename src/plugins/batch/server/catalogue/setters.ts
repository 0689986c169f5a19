// The edits that an import runs.
import type { z } from 'zod';
import { set as setDetails } from '../../../details/model';
import { set as setVariant } from '../../../variants/model';

export type Settable = keyof typeof setDetails.args.shape | keyof typeof setVariant.args.shape;

export const SETTABLE: Record<Settable, z.ZodType> = { ...setDetails.args.shape, ...setVariant.args.shape };

export const setterOf = (field: Settable): string => (field in setVariant.args.shape ? setVariant : setDetails).id;
