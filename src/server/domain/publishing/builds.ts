import { describeRemedy, type DraftFinding } from '../../../contracts/audit';
import { plainMessage } from '../../../contracts/message';
import type { Complaint } from '../../../pipeline/audit/rule';
import type { Database } from '../../platform/database/connect';
import { showInLibrary, type ModelRow } from '../models/records';
import type { BuiltDraft, Draft } from './draft';
import { withPluginCodes } from './plugin-findings';

/** A finding that an earlier release stored, with English texts and no code. */
type UncodedFinding = Omit<DraftFinding, 'code' | 'values' | 'remedyDetail'> & Complaint;

function parseFindings(column: string): DraftFinding[] {
  return (JSON.parse(column) as (DraftFinding | UncodedFinding)[]).map((finding) => {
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
  return row && parseFindings(row.findings);
}

/** When the draft is still the saved one, review links show this build from now on, and the library counts its warnings. */
async function markAsLatest(
  database: Database,
  { modelId, stamp, revision }: Draft,
  findings: DraftFinding[],
): Promise<Pick<ModelRow, 'release_id'> | undefined> {
  if (revision === undefined) return undefined;
  return database
    .updateTable('models')
    .set({ build_stamp: stamp, audit_warnings: findings.filter(({ severity }) => severity === 'warning').length })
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
  if (row) await markAsLatest(database, draft, parseFindings(row.findings));
  return row !== undefined;
}

export async function recordBuild(
  transaction: Database,
  draft: Draft,
  { release, findings, thumbnail, colours }: BuiltDraft,
): Promise<void> {
  const values = { manifest: JSON.stringify(release), findings: JSON.stringify(findings), created_at: Date.now() };
  await transaction
    .insertInto('builds')
    .values({ model_id: draft.modelId, stamp: draft.stamp, ...values })
    .onConflict((conflict) => conflict.columns(['model_id', 'stamp']).doUpdateSet(values))
    .execute();
  const saved = await markAsLatest(transaction, draft, findings);
  // The library shows a live model as it is published, and any other as it is saved.
  if (saved && !saved.release_id) await showInLibrary(transaction, draft.modelId, { thumbnail, colours });
}
