// When an outside plugin's rules or what they read change, the models are audited again in the background.
import type { StoredSettings } from '../../../core/company-setting';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import type { PluginModels } from '../../platform/plugins/plugins';
import { contentHash } from '../../platform/storage-keys';

/** What rules read besides the draft itself. */
export interface RuleInputs {
  edition: string;
  settings: StoredSettings;
  categories: string[];
}

/** Changes with the code of any plugin that has rules. Empty when none has. */
export function rulesEditionOf({ outside }: PluginModels): string {
  const editions = outside.filter(({ onServer }) => onServer?.rules.length).map(({ edition }) => edition);
  return editions.length ? contentHash(editions.join()) : '';
}

/** Undefined when no plugin has rules, so that nothing of it enters the draft's stamp. */
export function ruleInputsOf(
  plugins: PluginModels,
  settings: StoredSettings,
  categories: string[],
): RuleInputs | undefined {
  const edition = rulesEditionOf(plugins);
  return edition ? { edition, settings, categories } : undefined;
}

/** Before any save, and new each time, so that an audit which began earlier can tell that it is out of date. */
const longAgo = (): number => -Date.now();

export async function auditCompanyAgain(
  transaction: Database,
  plugins: PluginModels,
  companyId: string,
): Promise<void> {
  if (rulesEditionOf(plugins))
    await transaction
      .updateTable('models')
      .set({ audited_at: longAgo() })
      .where('company_id', '=', companyId)
      .execute();
}

/** As a sweep, it also catches what a server with the old rules audited during an upgrade. */
export async function auditWithNewRules({ database, plugins }: Backend): Promise<void> {
  const edition = rulesEditionOf(plugins);
  await database
    .updateTable('models')
    .set({ audited_at: longAgo(), audited_with: edition })
    .where('audited_with', '!=', edition)
    .execute();
}
