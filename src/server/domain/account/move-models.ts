// Takes all models, and what plugins keep for them, from one company to another. The files are copied first, since their keys name the company.
import type { Actor } from '../../../contracts/actor';
import type { Message } from '../../../contracts/message';
import type { Backend } from '../../platform/backend';
import { forEachConcurrently } from '../../platform/concurrently';
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';
import { HttpError } from '../../platform/errors/http-error';
import { Features } from '../../platform/features';
import { contentHash } from '../../platform/storage-keys';
import { readCompany } from '../companies/companies';
import { noteFormerOwner } from '../companies/former-owners';
import { companyDataOf, fileAreasOf, type Move } from '../companies/hooks';
import { accountMessages } from '../companies/messages';
import { shortfall, takeQuota, type Usage } from '../companies/quota';
import { hasPendingChanges, moveJobs } from '../models/model-jobs';
import { modelsStamp, modelSummaries } from '../models/queries';
import { modelsOf } from '../models/records';
import { changeOwner } from '../publishing/change-owner';
import { changeLive } from '../publishing/live';
import { takeTurn } from '../publishing/turns';
import { skuClash } from '../skus/duplicates';

async function usageOf(database: Database, companyId: string): Promise<Usage> {
  const { storageBytes, modelCount } = await readCompany(database, companyId);
  return { bytes: storageBytes, models: modelCount };
}

/** Previews and background work do not count: the new company starts them again. */
async function isBusy(features: Features, database: Database, companyId: string): Promise<boolean> {
  for (const data of companyDataOf(features)) if (await data.isBusy?.(database, companyId)) return true;
  return hasPendingChanges(database, companyId);
}

export async function whyNotMove(
  features: Features,
  database: Database,
  { from, to }: Move,
): Promise<Message | undefined> {
  const usage = await usageOf(database, from);
  const lacks = await shortfall(database, to, usage);
  const cause = lacks.models || (usage.bytes > 0 && lacks.storage);
  if (cause) return accountMessages.noRoomForModels({ models: usage.models, bytes: usage.bytes, cause });
  if (await isBusy(features, database, from)) return accountMessages.modelsBusy();
  const models = await modelsOf(database, from).clearSelect().select(['models.id', 'manifest']).execute();
  for (const model of models) {
    const variants = fromJson(model, 'manifest')?.variants ?? [];
    const clash = await skuClash(database, { companyId: to, modelId: model.id }, variants);
    if (clash) return clash;
  }
  return undefined;
}

/** Changes whenever the company may have gained a file that it needs. */
async function stampOf(features: Features, database: Database, companyId: string): Promise<string> {
  const stamps = [await modelsStamp(database, companyId)];
  for (const data of companyDataOf(features)) stamps.push(await data.fileStamp?.(database, companyId));
  return contentHash(JSON.stringify(stamps));
}

/** Gives the stamp that `moveRows` needs. If that never runs, the daily collection removes the copies. */
export async function copyFiles({ database, files, features }: Backend, { from, to }: Move): Promise<string> {
  const stamp = await stampOf(features, database, from);
  for (const area of ['models', ...fileAreasOf(features)])
    await forEachConcurrently(files.list(`${area}/${from}`), ({ key }) => files.copy(key, key.replace(from, to)));
  return stamp;
}

/** It leaves one company as if deleted and enters the other as if restored, so every feature hears of both. */
async function moveModel(
  features: Features,
  transaction: Database,
  modelId: string,
  inBin: boolean,
  move: Move,
  actor: Actor,
): Promise<void> {
  if (!inBin)
    await changeLive({ features }, transaction, { companyId: move.from, modelId }, { type: 'deleted', actor });
  await changeOwner(transaction, modelId, move);
  await noteFormerOwner(transaction, { companyId: move.to, modelId }, move.from);
  await moveJobs(transaction, modelId, move);
  const refusal =
    !inBin &&
    (await changeLive({ features }, transaction, { companyId: move.to, modelId }, { type: 'restored', actor }));
  if (refusal) throw new HttpError(409, refusal);
}

/** Call it with both companies locked. */
export async function moveRows(
  features: Features,
  transaction: Database,
  move: Move,
  stamp: string,
  actor: Actor,
): Promise<void> {
  const { from, to } = move;
  if ((await stampOf(features, transaction, from)) !== stamp) throw new HttpError(409, accountMessages.modelsBusy());
  await takeQuota(transaction, to, await usageOf(transaction, from));
  const models = await modelSummaries(transaction, from).execute();
  // The models remember turns of their old company, which every later request must outrank.
  const turn = await takeTurn(transaction, from);
  await transaction.updateTable('companies').set({ turn }).where('id', '=', to).where('turn', '<', turn).execute();
  for (const { id, deleted_at } of models) await moveModel(features, transaction, id, deleted_at !== null, move, actor);
  for (const data of companyDataOf(features)) await data.move?.(transaction, move);
}
