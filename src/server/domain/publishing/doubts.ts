// What Plinth is in doubt about does not go live among many.
import type { Message } from '../../../contracts/message';
import { doubtsIn, isEqual, offeredOf, readSlice } from '../../../core';
import type { Database } from '../../platform/database/connect';
import { SHIPPED_SLICES } from '../../platform/plugins/shipped-models';
import { documentOf, type ModelRow } from '../models/records';
import { readRelease } from './live';
import { publishMessages } from './messages';

/** Why the model must be published by itself. A doubt that was published before has been looked at. */
export async function unseenDoubt(database: Database, row: ModelRow): Promise<Message | undefined> {
  const document = documentOf(row);
  const doubts = offeredOf(document).flatMap((index) =>
    doubtsIn(document, SHIPPED_SLICES, index).map((slice) => ({ index, slice })),
  );
  if (!doubts.length) return undefined;
  const newest = database
    .selectFrom('releases')
    .select('id')
    .where('model_id', '=', row.id)
    .orderBy('created_at', 'desc');
  const last = await readRelease(database, row.id, row.release_id ?? (await newest.executeTakeFirst())?.id ?? null);
  const wasPublished = ({ index, slice }: (typeof doubts)[number]): boolean =>
    last !== undefined &&
    offeredOf(last.document).includes(index) &&
    !last.heldBack.includes(index) &&
    isEqual(readSlice(last.document, slice, index), readSlice(document, slice, index));
  return doubts.every(wasPublished) ? undefined : publishMessages.inDoubt();
}
