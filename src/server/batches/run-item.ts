// Runs a batch on one model. A dry run follows the same path and skips each write.
import type { Change, Outcome } from '../../contracts/api/batches';
import type { SceneDocument } from '../../contracts/document';
import { modelFieldMessages } from '../../contracts/model/messages';
import { InvalidInput, readSettings } from '../../core';
import type { Member } from '../account/members';
import { HttpError } from '../http/errors';
import type { TaskContext } from '../jobs/task-kind';
import { markDeleted } from '../library/deleted-models';
import { borrow, draftFolder } from '../macros/borrow';
import { checkScene } from '../models/models-offload';
import { refOf, requireModel, type ModelRow } from '../models/records';
import { currentDocument, saveChecked } from '../models/scene';
import { factsOfModel } from '../models/sources';
import { offload } from '../offload/offload';
import { checkBuildable, draftOf } from '../publishing/draft';
import { makeLive, publish } from '../publishing/publish';
import { keys } from '../storage-keys';
import { batchMessages } from './messages';
import type { OwnPlan, Plan } from './plan';
import { updateItem, type ItemRow } from './records';
import type { BatchContext } from './run-steps';
import { editDocument } from './steps-offload';

export interface BatchRun extends BatchContext {
  context: TaskContext;
  member: Member;
  plan: Plan;
  dryRun: boolean;
}

interface Edited {
  /** As it was before the edits. */
  row: ModelRow;
  document?: SceneDocument;
  changes: Change[];
}

const SAVE_ATTEMPTS = 5;

async function edit(run: BatchRun, item: ItemRow): Promise<Edited> {
  const { context, member, plan, finishes, dryRun } = run;
  const row = await requireModel(context.database, member.companyId, item.model_id!);
  const own = item.own ? (JSON.parse(item.own) as OwnPlan) : undefined;
  const steps = own?.steps ?? plan.steps;
  if (item.saved || !steps.length) return { row, changes: JSON.parse(item.changes) as Change[] };

  const before = currentDocument(context, row);
  const factsOf = await factsOfModel(context, row);
  const sources = [undefined, ...before.variants.map(({ source }) => source)];
  const { document, files, changes } = await offload(context, editDocument, {
    document: before,
    facts: new Map(sources.map((source) => [source, factsOf(source)])),
    plan: { ...plan, steps },
    finishes,
  });
  if (!changes.length) return { row, changes };
  if (own?.revision !== undefined && own.revision !== row.revision) throw new InvalidInput(batchMessages.savedSince());
  if (readSettings(document, context.plugins.slices, 0).name === '')
    throw new InvalidInput(modelFieldMessages.nameRequired());
  const folders = [
    ...(plan.filesFrom ?? []).map((modelId) => draftFolder({ companyId: member.companyId, modelId })),
    ...finishes
      .filter(({ swatchFile, textures }) =>
        [swatchFile, ...Object.values(textures)].some((file) => files.includes(file)),
      )
      .map(({ id }) => keys.finish(member.companyId, id)),
  ];
  await borrow(context.files, refOf(row), files, folders, dryRun);
  return { row, document, changes };
}

/** When someone saves between the read and the write, the steps run again on top of what they saved. */
async function editAndSave(run: BatchRun, item: ItemRow): Promise<Edited> {
  const { context, member, dryRun } = run;
  for (let attempt = 1; ; attempt++) {
    const edited = await edit(run, item);
    const { row, document, changes } = edited;
    if (!document || dryRun) return edited;
    const checked = await offload(context, checkScene, document);
    try {
      await context.commit(async (database) => {
        await saveChecked({ ...context, database }, member, row, { document: checked, revision: row.revision });
        await updateItem(database, item, { saved: 1, changes: JSON.stringify(changes) });
      });
      return edited;
    } catch (error) {
      if (!(error instanceof HttpError) || error.statusCode !== 409 || attempt === SAVE_ATTEMPTS) throw error;
    }
  }
}

function outcomesOf({ ending }: Plan, item: ItemRow, { row, changes }: Edited): Outcome[] {
  const live = row.release_id !== null;
  if (!ending) return [];
  if (ending.command === 'library.delete') return ['deleted'];
  if (ending.command === 'publishing.unpublish') return live ? ['unpublished'] : [];
  const savedChanges = live && row.released_revision !== row.revision - item.saved;
  if (ending.command === 'publishing.republish') {
    if (!changes.length && (ending.args?.ifChanged || (live && !savedChanges))) return [];
    if (!live) return ['notLive'];
  }
  return savedChanges ? ['published', 'withSavedChanges'] : ['published'];
}

export async function runItem(run: BatchRun, item: ItemRow): Promise<void> {
  const { context, member, plan, dryRun } = run;
  const edited = await editAndSave(run, item);
  const { row, changes } = edited;
  const outcomes = outcomesOf(plan, item, edited);
  const changed = changes.length > 0 || outcomes.some((outcome) => outcome !== 'notLive');
  const result = { changes: JSON.stringify(changes), outcomes: JSON.stringify(outcomes) };

  if (outcomes.includes('published')) {
    const saved = await requireModel(context.database, member.companyId, row.id);
    if (dryRun) checkBuildable(context, await draftOf(context, saved, edited.document));
    else {
      const job = await publish(context, member.sub, saved, plan.ending!.args?.variants);
      return context.commit((database) =>
        updateItem(database, item, { ...result, state: 'publishing', job_id: job.id }),
      );
    }
  }
  await context.commit(async (database) => {
    if (!dryRun && outcomes.includes('unpublished')) await makeLive(database, refOf(row), null);
    if (!dryRun && outcomes.includes('deleted')) await markDeleted(database, refOf(row), member.sub);
    await updateItem(database, item, { ...result, state: changed ? 'done' : 'unchanged' });
  });
}
