// Stored files are named by an id or a hash. A file is in use if any row of its company contains its name, so a
// feature that keeps names in its own table need not register them.
import type { Backend } from '../../platform/backend';
import { ofCompany, rowsOf, type Table } from '../../platform/database/catalogue';
import { withoutDoneJobs } from '../../platform/queue/reports';
import { companyDataOf } from '../companies/hooks';

const NAME = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}/g;

export const namesIn = (text: string): string[] => text.match(NAME) ?? [];

/** The name of a file or a folder, without endings such as `.gltf.br`. Undefined for one that no id or hash names. */
export function nameOf(file: string): string | undefined {
  const [stem = ''] = file.split('.');
  return namesIn(stem)[0] === stem ? stem : undefined;
}

export async function mentionsBy(
  { database, features }: Backend,
  tables: Table[],
  companyId: string,
): Promise<Set<string>> {
  const skipped = companyDataOf(features).flatMap(({ tablesWithoutFiles = [] }) => tablesWithoutFiles);
  const mentioned = new Set<string>();
  for (const table of tables) {
    const own = ofCompany(tables, table, companyId);
    if (!own || skipped.includes(table.name)) continue;
    for await (const page of rowsOf(database, table, withoutDoneJobs(table, own)))
      for (const name of namesIn(JSON.stringify(page))) mentioned.add(name);
  }
  return mentioned;
}
