import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

/** What a control, a prompt or a column needs to know of one field, read from its schema. */
export interface FieldDescription {
  name: string;
  required: boolean;
  kind: 'number' | 'boolean' | 'colour' | 'text' | 'choice' | 'choices';
  min?: number;
  max?: number;
  step?: number;
  /** Its schema has `unit: 'm'`, so it may be typed in any unit. */
  isLength: boolean;
  options: (string | number)[];
}

function describe(name: string, whole: Schema, required: boolean): FieldDescription {
  const schema = { ...whole, ...whole.anyOf?.find(({ type }) => type !== 'null') };
  const options = (schema.enum ?? (schema.items as Schema | undefined)?.enum ?? []) as (string | number)[];
  const bound = (value: unknown): number | undefined =>
    typeof value === 'number' && Math.abs(value) < Number.MAX_SAFE_INTEGER ? value : undefined;
  const type = [schema.type].flat()[0];
  const simple =
    type === 'boolean'
      ? 'boolean'
      : type === 'number' || type === 'integer'
        ? 'number'
        : schema.format === 'colour'
          ? 'colour'
          : 'text';
  const kind = options.length ? (type === 'array' ? 'choices' : 'choice') : simple;
  return {
    name,
    required,
    kind,
    options,
    min: bound(schema.minimum),
    max: bound(schema.maximum),
    step: bound(schema.step),
    isLength: schema.unit === 'm',
  };
}

export function describeFields(object: z.ZodObject): FieldDescription[] {
  const { properties = {}, required = [] } = z.toJSONSchema(object, { io: 'input', unrepresentable: 'any' });
  return Object.entries(properties).map(([name, schema]) => describe(name, schema as Schema, required.includes(name)));
}
