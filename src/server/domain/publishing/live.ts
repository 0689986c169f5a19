// The one place where a model's live release changes.
import { randomUUID } from 'node:crypto';
import type { Actor } from '../../../contracts/actor';
import type { Message } from '../../../contracts/message';
import type { Release } from '../../../contracts/release';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson } from '../../platform/database/json';
import type { ModelRef } from '../../platform/storage-keys';
import { announce } from '../events/model-events';
import { pinRevision, readPinned, unpinRevision, type Pin, type Revision } from '../models/pins';
import { skuClash } from '../skus/duplicates';
import { publishMessages } from './messages';
import { cancelPublishes, noteTurn, takeTurn } from './turns';

export interface LiveRelease extends Revision {
  id: string;
  release: Release;
  heldBack: number[];
  leftOut: string[];
}

export type NewRelease = Omit<LiveRelease, 'id'> & { publishedBy: string };

/** A `turn` is that of the request. Without one, the request is made now. */
export type LiveChange = { actor: Actor } & (
  | { type: 'published'; turn?: number; keep: number; make(live: LiveRelease | undefined): NewRelease | Message }
  | { type: 'rolledBack'; releaseId: string }
  | { type: 'unpublished'; turn?: number }
  | { type: 'deleted' | 'restored' }
);

/** Stands for the live revision while the release lacks some of it, so that the model shows unpublished changes. */
export const NO_REVISION = -1;

/** A release is a named revision. */
export const releasePin = (modelId: string, id: string): Pin => ({ modelId, name: `release:${id}` });

export async function readRelease(
  database: Database,
  modelId: string,
  id: string | null,
): Promise<LiveRelease | undefined> {
  const row =
    id &&
    (await database
      .selectFrom('releases')
      .selectAll()
      .where('model_id', '=', modelId)
      .where('id', '=', id)
      .executeTakeFirst());
  const pinned = row && (await readPinned(database, releasePin(modelId, row.id)));
  if (!row || !pinned) return undefined;
  return {
    ...pinned,
    id: row.id,
    release: fromJson(row, 'manifest'),
    heldBack: fromJson(row, 'held_back'),
    leftOut: fromJson(row, 'left_out') ?? [],
  };
}

const releasesOf = (database: Database, modelId: string) =>
  database
    .selectFrom('releases')
    .select(['id', 'created_at'])
    .where('model_id', '=', modelId)
    .orderBy('created_at', 'desc');

/** Stores a release. All but the newest `keep` become unused builds, so that the sweep deletes them with their files. */
async function addRelease(transaction: Database, modelId: string, made: NewRelease, keep: number): Promise<string> {
  const earlier = await releasesOf(transaction, modelId).execute();
  for (const { id } of earlier.slice(keep - 1)) {
    const { manifest } = await transaction
      .deleteFrom('releases')
      .where('id', '=', id)
      .returning('manifest')
      .executeTakeFirstOrThrow();
    await unpinRevision(transaction, releasePin(modelId, id));
    await transaction
      .insertInto('builds')
      .values({ model_id: modelId, stamp: id, manifest, findings: toJson([]), created_at: Date.now() })
      .execute();
  }
  const id = randomUUID();
  await transaction
    .insertInto('releases')
    .values({
      id,
      model_id: modelId,
      revision: made.revision,
      manifest: toJson(made.release),
      held_back: toJson(made.heldBack),
      left_out: made.leftOut.length ? toJson(made.leftOut) : null,
      published_by: made.publishedBy,
      created_at: Math.max(Date.now(), (earlier[0]?.created_at ?? 0) + 1),
    })
    .execute();
  await pinRevision(transaction, releasePin(modelId, id), made);
  return id;
}

/** Withdraws the releases after the one that stays live, or all of them, so that their files are not served. */
async function withdrawAfter(transaction: Database, modelId: string, id: string | null): Promise<void> {
  const kept = await releasesOf(transaction, modelId).where('id', '=', id).executeTakeFirst();
  const releases = transaction.updateTable('releases').where('model_id', '=', modelId);
  await releases.set({ withdrawn: 0 }).where('id', '=', id).execute();
  await releases
    .set({ withdrawn: 1 })
    .where('created_at', '>', kept?.created_at ?? 0)
    .execute();
}

/**
 * Checks and makes a change, and tells the listeners. It returns why not, and has then changed nothing.
 * A model that cannot be live again is restored as a draft, and that reason is returned too.
 */
export async function changeLive(
  backend: Pick<Backend, 'features'>,
  transaction: Database,
  model: ModelRef,
  change: LiveChange,
): Promise<Message | undefined> {
  const { companyId, modelId } = model;
  const { type, actor } = change;
  // The company's lock also keeps two models from going live with one SKU.
  const now = await takeTurn(transaction, companyId);
  const turn = ('turn' in change ? change.turn : undefined) ?? now;
  const row = await transaction
    .updateTable('models')
    .set(({ ref }) => ({ revision: ref('revision') }))
    .where('id', '=', modelId)
    .returning(['release_id', 'deleted_release_id', 'deleted_at', 'published_turn', 'withdrawn_turn'])
    .executeTakeFirst();
  if (!row || (row.deleted_at !== null && type !== 'deleted')) return publishMessages.modelDeleted();
  if (type === 'published' && row.withdrawn_turn > turn) return publishMessages.superseded();
  if (type === 'unpublished' && row.published_turn > turn) return publishMessages.publishedSince();

  const live = await readRelease(transaction, modelId, row.release_id);
  const keptId = type === 'rolledBack' ? change.releaseId : type === 'restored' ? row.deleted_release_id : null;
  const kept = await readRelease(transaction, modelId, keptId);
  if (type === 'rolledBack' && !kept) return publishMessages.releaseGone();
  const wanted = type === 'published' ? change.make(live) : kept;
  if (wanted && 'code' in wanted) return wanted;
  const clash = wanted && (await skuClash(transaction, model, wanted.release.variants, live?.release.variants));
  if (clash && type !== 'restored') return clash;

  const next = clash ? undefined : wanted;
  const id =
    type === 'published'
      ? await addRelease(transaction, modelId, next as NewRelease, change.keep)
      : next
        ? keptId
        : null;
  if (type === 'published' || type === 'rolledBack') await noteTurn(transaction, modelId, 'published_turn', turn);
  if (type === 'unpublished' || type === 'rolledBack' || clash) {
    await noteTurn(transaction, modelId, 'withdrawn_turn', turn);
    await cancelPublishes(transaction, modelId);
    await withdrawAfter(transaction, modelId, id);
  }
  await transaction
    .updateTable('models')
    .set({
      release_id: id,
      deleted_release_id: type === 'deleted' ? row.release_id : null,
      released_revision: next ? (next.heldBack.length ? NO_REVISION : next.revision) : null,
    })
    .where('id', '=', modelId)
    .execute();

  if (type === 'deleted' || type === 'restored' || (type === 'unpublished' && live))
    await announce(backend, transaction, { companyId, modelId, type, actor });
  else if (type !== 'unpublished' && id !== row.release_id) {
    const dropsVariants = live?.release.variants.some(
      ({ index }) => !next!.release.variants.some((each) => each.index === index),
    );
    await announce(backend, transaction, { companyId, modelId, type, actor, releaseId: id!, dropsVariants });
  }
  return clash;
}
