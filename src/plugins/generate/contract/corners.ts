// Where a product lies in its photo.
import { z } from 'zod';

const share = z.number().min(0).max(1);
const corner = z.tuple([share, share]);

/** Shares of the upright photo's width and height, clockwise from the product's top left. */
export const cornersSchema = z.tuple([corner, corner, corner, corner]);
export type Corners = z.infer<typeof cornersSchema>;
