import { describeRemedy, type DraftFinding } from '../../../contracts/audit';
import { plainMessage } from '../../../contracts/message';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson } from '../../platform/database/json';
import type { Tables } from '../../platform/database/tables';
import { showInLibrary, type ModelRow } from '../models/records';
import type { BuiltDraft, Draft } from './draft';
import { withPluginCodes } from './plugin-findings';

function findingsIn(row: Pick<Tables['builds'], 'findings'>): DraftFinding[] {
  return fromJson(row, 'findings').map((finding) => {
    if ('code' in finding) return finding;
    if (finding.plugin) return withPluginCodes(finding);
    return { ...finding, ...plainMessage(finding.message), ...describeRemedy(plainMessage(finding.remedy)) };
  });
}

export async function findingsOfBuild(
  database: Database,
  { modelId, stamp }: Pick<Draft, 'modelId' | 'stamp'>,
): Promise<DraftFinding[] | undefined> {
  const row = await database
    .selectFrom('builds')
    .select('findings')
    .where('model_id', '=', modelId)
    .where('stamp', '=', stamp)
    .executeTakeFirst();
  return row && findingsIn(row);
}

/** When the draft is still the saved one, review links show this build from now on, and the library counts its warnings. */
async function markAsLatest(
  database: Database,
  { modelId, stamp, revision, ruleInputs }: Draft,
  findings: DraftFinding[],
): Promise<Pick<ModelRow, 'release_id'> | undefined> {
  if (revision === undefined) return undefined;
  return database
    .updateTable('models')
    .set({
      build_stamp: stamp,
      audit_warnings: findings.filter(({ severity }) => severity === 'warning').length,
      audited_with: ruleInputs?.edition ?? '',
    })
    .where('id', '=', modelId)
    .where('revision', '=', revision)
    .returning('release_id')
    .executeTakeFirst();
}

/** Reuses the draft's build if it has one. Returns whether it has. */
export async function reuseBuild(database: Database, draft: Draft): Promise<boolean> {
  // Reset its age, so that a sweep does not delete it while the caller uses it.
  const row = await database
    .updateTable('builds')
    .set({ created_at: Date.now() })
    .where('model_id', '=', draft.modelId)
    .where('stamp', '=', draft.stamp)
    .returning('findings')
    .executeTakeFirst();
  if (row) await markAsLatest(database, draft, findingsIn(row));
  return row !== undefined;
}

export async function recordBuild(
  transaction: Database,
  draft: Draft,
  { release, findings, thumbnail, colours }: BuiltDraft,
): Promise<void> {
  const values = { manifest: toJson(release), findings: toJson(findings), created_at: Date.now() };
  await transaction
    .insertInto('builds')
    .values({ model_id: draft.modelId, stamp: draft.stamp, ...values })
    .onConflict((conflict) => conflict.columns(['model_id', 'stamp']).doUpdateSet(values))
    .execute();
  const saved = await markAsLatest(transaction, draft, findings);
  // The library shows a live model as it is published, and any other as it is saved.
  if (saved && !saved.release_id) await showInLibrary(transaction, draft.modelId, { thumbnail, colours });
}
