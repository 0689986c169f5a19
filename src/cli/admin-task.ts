// A task of `plinth admin`. A plugin adds its own as the default export of its `cli/admin.ts`.
import type { Database } from '../server/platform/database/connect';
import { Features } from '../server/platform/features';
import type { Storage } from '../server/platform/storage/pairing';
import type { Row } from './table';
import { UsageError } from './usage-error';

export interface TaskInput extends Storage {
  features: Features;
  args: string[];
  options: Record<string, string | undefined>;
  describeCompany(id: string): Promise<Row>;
}

export interface AdminTask {
  /** What must follow the task's name. */
  args: string[];
  /** Those that take a value, and those that do not. */
  options?: string[];
  flags?: string[];
  /** The task checks the secret key itself, so it may run with a wrong one. */
  checksKeys?: true;
  run(input: TaskInput): Promise<Row[]>;
}

/** The operator reads and settles stored data with these, so they hold while the plugin is off. */
export interface AdminTasks {
  usage: string;
  tasks: Record<string, AdminTask>;
  /** Further columns of a company's row. */
  describeCompany?(database: Database, id: string): Promise<Row>;
}

export function wholeNumber(option: string, text: string, max: number): number {
  if (!/^\d+$/.test(text) || Number(text) > max)
    throw new UsageError(`--${option} takes a whole number from 0 to ${max}, not "${text}"`);
  return Number(text);
}
