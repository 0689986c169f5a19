// What a person has said about their spreadsheet. All that it leaves out is guessed at each reading.
import { z } from 'zod';
import { line } from './text';

export const MAX_MAPPING_KEY = 300;
const keySchema = line(MAX_MAPPING_KEY);
const meaningSchema = line(200);

export const mappingSchema = z.object({
  /** What the column with a header holds. Null leaves it unused. */
  columns: z.record(keySchema, meaningSchema.nullable()).default({}),
  /** What a value in the column of kinds stands for. */
  values: z.record(keySchema, meaningSchema).default({}),
  /** The path of a product's photo. */
  photos: z.record(keySchema, line(1000)).default({}),
});
export type Mapping = z.infer<typeof mappingSchema>;

/** A company keeps a mapping for each: its "Category" is a product's kind in one, and a model's categories in the other. */
export const MAPPING_USES = ['photos', 'catalogue'] as const;
export type MappingUse = (typeof MAPPING_USES)[number];

export const NO_MAPPING: Mapping = { columns: {}, values: {}, photos: {} };

/** The newer answers come last, since the last of two that disagree counts. */
function merge<T>(older: Record<string, T>, newer: Record<string, T> = {}): Record<string, T> {
  const kept = Object.entries(older).filter(([key]) => !Object.hasOwn(newer, key));
  return Object.fromEntries([...kept, ...Object.entries(newer)]);
}

export const mergeMappings = (older: Mapping, newer: Partial<Mapping>): Mapping => ({
  columns: merge(older.columns, newer.columns),
  values: merge(older.values, newer.values),
  photos: merge(older.photos, newer.photos),
});

export const columnReadingSchema = z.object({
  /** Its name in a mapping. */
  key: z.string(),
  /** The column's letter, if its header is blank. */
  header: z.string(),
  /** Its first value. */
  sample: z.string(),
  /** Absent if it is not used. */
  meaning: z.string().optional(),
  /** Neither a documented header nor a mapping gave the meaning. */
  guessed: z.boolean(),
});
export type ColumnReading = z.infer<typeof columnReadingSchema>;

export interface ValueReading {
  /** Its name in a mapping. */
  key: string;
  value: string;
  /** How many rows have it. */
  rows: number;
  /** Absent until someone says. */
  meaning?: string;
  guessed: boolean;
}
