// Shorthand for migrations. Released migrations use it, so what is here must keep its meaning.
import type { ColumnDataType, ColumnDefinitionBuilder as Column, Kysely } from 'kysely';

export const key = (column: Column): Column => column.primaryKey();
export const required = (column: Column): Column => column.notNull();
export const optional = (column: Column): Column => column;
export const unique = (column: Column): Column => column.notNull().unique();
export const childOf = (parent: string) => (column: Column) => column.notNull().references(parent).onDelete('cascade');
export const startingAt = (value: string | number) => (column: Column) => column.notNull().defaultTo(value);

export type Columns = Record<string, [ColumnDataType, ((column: Column) => Column)?]>;

interface Schema {
  table(name: string, columns: Columns, primaryKey?: string[]): Promise<void>;
  addColumns(table: string, columns: Columns): Promise<void>;
  index(table: string, ...columns: string[]): Promise<void>;
}

export function schemaOf({ schema }: Kysely<unknown>): Schema {
  return {
    async table(name, columns, primaryKey) {
      let builder = schema.createTable(name);
      for (const [column, [type, rule = required]] of Object.entries(columns))
        builder = builder.addColumn(column, type, rule);
      if (primaryKey) builder = builder.addPrimaryKeyConstraint(`${name}_key`, primaryKey as never[]);
      await builder.execute();
    },
    // One at a time, which is all that SQLite takes.
    async addColumns(table, columns) {
      for (const [column, [type, rule = required]] of Object.entries(columns))
        await schema.alterTable(table).addColumn(column, type, rule).execute();
    },
    index: (table, ...columns) => schema.createIndex(`${table}_by_${columns[0]}`).on(table).columns(columns).execute(),
  };
}
