import type { Fields } from '../../../core';
import type { StoredSettings } from '../../../core/company-setting';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson, type Json } from '../../platform/database/json';

declare module '../../platform/database/tables' {
  interface Tables {
    /** The fields that an admin has set, of an outside plugin's setting. They stay while the plugin is off. */
    plugin_settings: { company_id: string; name: string; fields: Json<Fields> };
  }
}

export async function storedSettingsOf(database: Database, companyId: string): Promise<StoredSettings> {
  const rows = await database.selectFrom('plugin_settings').selectAll().where('company_id', '=', companyId).execute();
  return Object.fromEntries(rows.map((row) => [row.name, fromJson(row, 'fields')]));
}

export async function storeSetting(
  transaction: Database,
  companyId: string,
  key: string,
  value: Fields,
): Promise<void> {
  const fields = toJson(value);
  await transaction
    .insertInto('plugin_settings')
    .values({ company_id: companyId, name: key, fields })
    .onConflict((conflict) => conflict.columns(['company_id', 'name']).doUpdateSet({ fields }))
    .execute();
}
