// JSON columns are text in SQLite and PostgreSQL alike. They are parsed where they are used, so a list pays only for what it shows.
import type { ZodType } from 'zod';

declare const HOLDS: unique symbol;

/** A column that holds a `T`. Write it with `toJson`, and read it with `fromJson`. */
export type Json<T = unknown> = string & { readonly [HOLDS]: T };

type Held<Column> = Column extends Json<infer T> ? T : undefined;
type Parsed<Row, Column> = Column extends keyof Row ? Held<Row[Column]> : undefined;

const ROW_KEYS = ['id', 'model_id', 'company_id'];

export function toJson<T>(value: T): Json<T> {
  return JSON.stringify(value) as Json<T>;
}

function damaged(row: Record<string, unknown>, column: string, cause: unknown): Error {
  const key = ROW_KEYS.find((name) => row[name]);
  const where = key ? ` in the row with ${key} ${String(row[key])}` : '';
  return new Error(`The database column "${column}" is damaged${where}`, { cause });
}

/**
 * Undefined where the row or its value is missing. The value must be an object or a list, unless a `schema` says
 * what else it may be. Fields are not checked: they were when they were written.
 */
export function fromJson<Row extends object | undefined, Column extends keyof NonNullable<Row> & string>(
  row: Row,
  column: Column,
  schema?: ZodType<Parsed<NonNullable<Row>, Column>>,
): Row extends undefined ? undefined : Parsed<Row, Column>;
export function fromJson(row: Record<string, unknown> | undefined, column: string, schema?: ZodType): unknown {
  const text = row?.[column];
  if (!row || text === null || text === undefined) return undefined;
  try {
    const value: unknown = JSON.parse(text as string);
    if (schema) return schema.parse(value);
    if (typeof value !== 'object' || !value) throw new TypeError('It holds neither an object nor a list');
    return value;
  } catch (error) {
    throw damaged(row, column, error);
  }
}
