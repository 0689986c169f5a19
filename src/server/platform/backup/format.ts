// A backup is a folder of plain files, which any tool can copy, compare or read.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { z } from 'zod';
import type { Row } from '../database/catalogue';
import { isOfPlugin } from '../database/migrate';
import { SAFE_KEY } from '../files/file-store';

export const MANIFEST = 'backup.json';
/** One line for each stored file. */
export const FILE_INDEX = 'files.ndjson';
export const tablePath = (name: string): string => `tables/${name}.ndjson`;
export const filePath = (key: string): string => `files/${key}`;

export const manifestSchema = z.object({
  format: z.literal(1),
  createdAt: z.iso.datetime(),
  /** The last of the platform's that the database had run. */
  migration: z.string(),
  pluginMigrations: z.array(z.string()).default([]),
  tables: z.array(z.object({ name: z.string().regex(/^\w+$/), rows: z.number(), sha256: z.string() })),
  files: z.object({ count: z.number(), bytes: z.number(), sha256: z.string() }),
  /** Of the store that was copied, which a restore may therefore use again. */
  storeId: z.string().optional(),
  secretKey: z.object({ sha256: z.string() }).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Whether the database had run this migration when it was copied. */
export const hadRun = ({ migration, pluginMigrations }: Manifest, name: string): boolean =>
  isOfPlugin(name) ? pluginMigrations.includes(name) : name <= migration;

export const indexedFileSchema = z.object({ key: z.string().regex(SAFE_KEY), bytes: z.number(), sha256: z.string() });
export type IndexedFile = z.infer<typeof indexedFileSchema>;

export const summaryOf = ({ tables, files }: Manifest): string =>
  `${tables.reduce((sum, { rows }) => sum + rows, 0)} rows and ${files.count} files (${(files.bytes / 1e6).toFixed(1)} MB)`;

const isBinary = (value: unknown): value is Uint8Array => value instanceof Uint8Array || value instanceof ArrayBuffer;

export function encodeRow(row: Row): string {
  const fields = Object.entries(row).map(([name, value]) => [
    name,
    isBinary(value) ? { base64: Buffer.from(value).toString('base64') } : value,
  ]);
  return `${JSON.stringify(Object.fromEntries(fields))}\n`;
}

export function decodeRow(line: string): Row {
  return JSON.parse(line, (name, value: { base64?: string } | null) =>
    name && typeof value?.base64 === 'string' ? Buffer.from(value.base64, 'base64') : value,
  ) as Row;
}

/** Not by `readline`, which in later versions of Node also ends a line at U+2028, inside a user's text. */
export async function* linesOf(path: string): AsyncIterable<string> {
  let rest = '';
  for await (const chunk of createReadStream(path, 'utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
  if (rest) yield rest;
}

export async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
