// The company's answers about its spreadsheets, kept for the next one.
import { MAPPING_USES, mergeMappings, NO_MAPPING, type Mapping, type MappingUse } from '../../../contracts/mapping';
import { headerKey } from '../../../contracts/table';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson, type Json } from '../../platform/database/json';
import { lockCompany } from './quota';

type Mappings = Partial<Record<MappingUse, Mapping>>;

declare module '../../platform/database/tables' {
  interface Tables {
    table_mappings: { company_id: string; mappings: Json<Mappings> };
  }
}

/** These mean the same to every reader. */
const SHARED: unknown[] = ['name', 'sku', 'productUrl'];
/** Of each sort of answer. The oldest are forgotten first. */
const MAX_ANSWERS = 5000;
const MAX_CHARACTERS = 300_000;

function newest<T>(answers: Record<string, T>): Record<string, T> {
  let characters = 0;
  const kept = Object.entries(answers)
    .toReversed()
    .filter(([key, value], at) => at < MAX_ANSWERS && (characters += `${key}${value}`.length) <= MAX_CHARACTERS);
  return Object.fromEntries(kept.toReversed());
}

async function mappingsOf(database: Database, companyId: string): Promise<Mappings> {
  const row = await database
    .selectFrom('table_mappings')
    .selectAll()
    .where('company_id', '=', companyId)
    .executeTakeFirst();
  return row ? fromJson(row, 'mappings') : {};
}

export async function mappingOf(database: Database, companyId: string, use: MappingUse): Promise<Mapping> {
  return (await mappingsOf(database, companyId))[use] ?? NO_MAPPING;
}

/** What another use learns from answers about columns: which are the shared ones, and which no longer are. */
function passOn(mapping: Mapping, answers: [string, string | null][]): Mapping {
  const changed = new Set(answers.map(([header]) => header));
  const kept = Object.entries(mapping.columns).filter(
    ([header, meaning]) => !changed.has(header) || !SHARED.includes(meaning),
  );
  const shared = answers.filter(([, meaning]) => SHARED.includes(meaning));
  return mergeMappings({ ...mapping, columns: Object.fromEntries(kept) }, { columns: Object.fromEntries(shared) });
}

export async function rememberMapping(
  transaction: Database,
  companyId: string,
  use: MappingUse,
  change: Mapping,
): Promise<Mapping> {
  // The lock lets two members' answers add up.
  await lockCompany(transaction, companyId);
  const all = await mappingsOf(transaction, companyId);
  const known = all[use]?.columns ?? {};
  const answers = Object.entries(change.columns).map(([header, meaning]): [string, string | null] => [
    headerKey(header),
    meaning,
  ]);
  const news = answers.filter(([header, meaning]) => known[header] !== meaning);
  for (const each of MAPPING_USES) {
    const before = all[each] ?? NO_MAPPING;
    const { columns, values, photos } =
      each === use ? mergeMappings(before, { ...change, columns: Object.fromEntries(answers) }) : passOn(before, news);
    all[each] = { columns: newest(columns), values: newest(values), photos: newest(photos) };
  }
  const mappings = toJson(all);
  await transaction
    .insertInto('table_mappings')
    .values({ company_id: companyId, mappings })
    .onConflict((conflict) => conflict.column('company_id').doUpdateSet({ mappings }))
    .execute();
  return all[use]!;
}
