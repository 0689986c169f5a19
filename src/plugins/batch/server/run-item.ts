// Runs a batch on one model. A dry run follows the same path and skips each write.
import type { SceneDocument } from '../../../contracts/document';
import type { Job } from '../../../contracts/job';
import type { Message } from '../../../contracts/message';
import { modelFieldMessages } from '../../../contracts/model/messages';
import { InvalidInput, readListing } from '../../../core';
import type { Caller } from '../../../server/domain/access/api';
import { markDeleted } from '../../../server/domain/library/deleted-models';
import { checkScene } from '../../../server/domain/models/models-offload';
import { setPluginColumns } from '../../../server/domain/models/queries';
import { refOf, requireModel, type ModelRow } from '../../../server/domain/models/records';
import { currentDocument, saveChecked } from '../../../server/domain/models/scene';
import { labelsOf } from '../../../server/domain/models/search-text';
import { factsOfModel } from '../../../server/domain/models/sources';
import { unseenDoubt, unseenGuess } from '../../../server/domain/publishing/doubts';
import { checkBuildable, draftOf } from '../../../server/domain/publishing/draft';
import { heldBackOf, selectedOf, type VariantChoice } from '../../../server/domain/publishing/join-release';
import { lacksSlices } from '../../../server/domain/publishing/left-out';
import { changeLive, readRelease } from '../../../server/domain/publishing/live';
import { publishMessages } from '../../../server/domain/publishing/messages';
import { checkPublish, publish } from '../../../server/domain/publishing/publish';
import { isWithdrawn } from '../../../server/domain/publishing/turns';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { offload } from '../../../server/platform/offload/offload';
import type { TaskContext } from '../../../server/platform/queue/task-kind';
import { PUSHES } from '../../automation/server/api';
import { FINISH_LIBRARY } from '../../finishes/server/api';
import { MACRO_FILES } from '../../macros/server/api';
import type { Change, Outcome } from '../contract';
import { batchMessages } from './messages';
import type { Ending, OwnPlan, Plan } from './plan';
import { updateItem, type ItemRow } from './records';
import type { BatchContext } from './run-steps';
import { editDocument } from './steps-offload';

export interface BatchRun extends BatchContext {
  context: TaskContext;
  member: Caller;
  plan: Plan;
  dryRun: boolean;
  askedAt: number;
}

interface Edited {
  /** As it was before the edits. */
  row: ModelRow;
  /** With the edits, once they are stored. */
  saved?: ModelRow;
  document?: SceneDocument;
  changes: Change[];
  notes: Message[];
}

const SAVE_ATTEMPTS = 5;

const ownPlanOf = (item: ItemRow): OwnPlan | undefined => fromJson(item, 'own');

const namesOf = (document: SceneDocument, indices: number[]): (string | Message)[] =>
  labelsOf(document)
    .filter(({ index }) => indices.includes(index))
    .map(({ index, name }) => name || (index ? batchMessages.variant({ index }) : batchMessages.original()));

async function edit(run: BatchRun, item: ItemRow): Promise<Edited> {
  const { context, member, plan, finishes, dryRun } = run;
  const row = await requireModel(context.database, member.companyId, item.model_id!);
  const own = ownPlanOf(item);
  const steps = own?.steps ?? plan.steps;
  if (item.saved || !steps.length) return { row, changes: fromJson(item, 'changes'), notes: own?.notes ?? [] };

  const before = currentDocument(context, row);
  const factsOf = await factsOfModel(context, row);
  const sources = [undefined, ...before.variants.map(({ source }) => source)];
  const { document, files, changes, left } = await offload(context, editDocument, {
    document: before,
    facts: new Map(sources.map((source) => [source, factsOf(source)])),
    // A model's own steps name their variants.
    plan: { ...plan, steps, everyVariant: plan.everyVariant || own !== undefined },
    finishes,
    user: run.user,
    companySettings: run.companySettings,
  });
  const notes = own?.notes ?? (left.length ? [batchMessages.left({ variants: namesOf(before, left) })] : []);
  if (!changes.length) return { row, changes, notes };
  if (own?.revision !== undefined && own.revision !== row.revision) throw new InvalidInput(batchMessages.savedSince());
  if (readListing(document, context.plugins.slices, 0).name === '')
    throw new InvalidInput(modelFieldMessages.nameRequired());
  const { borrow, draftFolder } = context.features.get(MACRO_FILES);
  const folders = [
    ...(plan.filesFrom ?? []).map((modelId) => draftFolder({ companyId: member.companyId, modelId })),
    ...finishes
      .filter(({ swatchFile, textures }) =>
        [swatchFile, ...Object.values(textures)].some((file) => files.includes(file)),
      )
      .map(({ id }) => context.features.get(FINISH_LIBRARY).finishFolder(member.companyId, id)),
  ];
  await borrow(context.files, refOf(row), files, folders, dryRun);
  return { row, document, changes, notes };
}

async function noteImported(transaction: Database, item: ItemRow): Promise<void> {
  const imported = ownPlanOf(item)?.imported;
  if (imported) await setPluginColumns(transaction, item.model_id!, { imported: toJson(imported) });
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
      return await context.commit(async (database) => {
        const saved = await saveChecked({ ...context, database }, member, row, {
          document: checked,
          revision: row.revision,
        });
        await updateItem(database, item, { saved: 1, changes: toJson(changes) });
        await noteImported(database, item);
        if (ownPlanOf(item)?.imported)
          await context.features.get(PUSHES).notePushSave(database, row, member.sub, 'details');
        return { ...edited, saved };
      });
    } catch (error) {
      if (!(error instanceof HttpError) || error.statusCode !== 409 || attempt === SAVE_ATTEMPTS) throw error;
    }
  }
}

function outcomesOf({ plan: { ending }, context }: BatchRun, item: ItemRow, { row, changes }: Edited): Outcome[] {
  const live = row.release_id !== null;
  if (!ending) return [];
  if (ending.command === 'library.delete') return ['deleted'];
  if (ending.command === 'publishing.unpublish') return live ? ['unpublished'] : [];
  const savedChanges = live && row.live_revision !== row.revision - item.saved;
  const isFirst = ending.args?.orFirst && !live && !isWithdrawn(row);
  if (ending.command === 'publishing.republish' && !isFirst) {
    const isCurrent = live && !savedChanges && !lacksSlices(row, context.plugins.slices);
    if (!changes.length && (ending.args?.ifChanged || isCurrent)) return [];
    if (!live) return ['notLive'];
  }
  return savedChanges ? ['published', 'withSavedChanges'] : ['published'];
}

/** A republish takes the live variants and those that this batch added. */
function selectionOf({ command, args }: Ending, changes: Change[]): VariantChoice {
  if (command === 'publishing.publish') return { variants: args?.variants };
  const added = changes.flatMap(({ field, variant }) => (field === 'variantAdded' ? (variant ?? []) : []));
  return { unattended: { added: [...added, ...(args?.added ?? [])] } };
}

/** Says which variants a publish leaves out, or would if it had something to publish, and which it no longer does. */
async function heldBackNotes(
  { context }: BatchRun,
  row: ModelRow,
  document: SceneDocument,
  selection: VariantChoice,
): Promise<Message[]> {
  const live = document.variants.length > 1 ? await readRelease(context.database, row.id, row.release_id) : undefined;
  const chosen = selectedOf(document, selection, live);
  const lists = {
    heldBack: heldBackOf(document, chosen, live),
    released: chosen.filter((index) => live?.heldBack.includes(index)),
  };
  return (['heldBack', 'released'] as const)
    .filter((note) => lists[note].length)
    .map((note) => batchMessages[note]({ variants: namesOf(document, lists[note]) }));
}

/** A later request to publish or unpublish wins over the batch's. Nor does it publish what a colleague has saved since. */
function supersededBy(
  { context, plan: { ending, turn = 0 }, member, askedAt }: BatchRun,
  row: ModelRow,
): Message | undefined {
  if (!ending || ending.command === 'library.delete') return undefined;
  if (ending.command === 'publishing.unpublish')
    return row.published_turn > turn ? publishMessages.publishedSince() : undefined;
  if (row.withdrawn_turn > turn) return publishMessages.superseded();
  if (ending.args?.pushed && context.features.get(PUSHES).hasOthersChanges(row, member.sub))
    return batchMessages.waitsWithDraft();
  const isUnseen = row.updated_at > askedAt && row.updated_by !== member.sub && row.live_revision !== row.revision;
  return isUnseen ? batchMessages.savedMeanwhile() : undefined;
}

/** Whoever publishes from the library has the models' sizes before them. Nobody sees those of a push. */
async function doubtAbout({ context, plan: { ending } }: BatchRun, row: ModelRow): Promise<Message | undefined> {
  const isPush = ending?.command === 'publishing.republish' && ending.args?.pushed;
  return (await unseenDoubt(context.database, row)) ?? (isPush ? unseenGuess(context, row) : undefined);
}

export async function runItem(run: BatchRun, item: ItemRow): Promise<void> {
  const { context, member, plan, dryRun } = run;
  const { ending, turn = 0 } = plan;
  const edited = await editAndSave(run, item);
  const { changes, saved: row = edited.row } = edited;
  const wanted = outcomesOf(run, item, edited);
  const doubt = wanted.includes('published') ? await doubtAbout(run, row) : undefined;
  const superseded = supersededBy(run, edited.row) ?? doubt;
  const outcomes = superseded ? [] : wanted;
  const selection =
    ending?.command === 'publishing.publish' || ending?.command === 'publishing.republish'
      ? selectionOf(ending, changes)
      : undefined;
  const notes = [
    ...edited.notes,
    ...(superseded
      ? [superseded]
      : selection
        ? await heldBackNotes(run, row, edited.document ?? currentDocument(context, row), selection)
        : []),
  ];
  const changed = changes.length > 0 || outcomes.some((outcome) => outcome !== 'notLive');
  const result = { changes: toJson(changes), outcomes: toJson(outcomes), notes: toJson(notes) };

  let job: Job | undefined;
  if (selection && outcomes.includes('published')) {
    // The row is the one that this batch saw or saved, so a colleague's later save does not go live with it.
    if (!dryRun) job = await publish(context, row, { ...selection, by: member, turn });
    else {
      const draft = await draftOf(context, row, edited.document);
      checkBuildable(context, draft);
      await checkPublish(context, draft, selection);
    }
  }
  await context.commit(async (database) => {
    if (!dryRun) {
      // Also for a model that is not live, whose publish may be waiting.
      const refusal =
        ending?.command === 'publishing.unpublish' &&
        !superseded &&
        (await changeLive(context, database, refOf(row), { type: 'unpublished', turn, actor: member.actor }));
      if (refusal) throw new HttpError(409, refusal);
      if (outcomes.includes('deleted')) await markDeleted(context, database, refOf(row), member);
      await noteImported(database, item);
    }
    await updateItem(database, item, {
      ...result,
      job_id: job?.id,
      state: job ? 'publishing' : changed ? 'done' : 'unchanged',
    });
  });
}
