// What Plinth is in doubt about does not go live among many.
import { isAbsurd } from '../../../contracts/conversion';
import type { Vector } from '../../../contracts/facts';
import { listNames } from '../../../contracts/files';
import type { Message } from '../../../contracts/message';
import { statedSizeOf } from '../../../contracts/outputs';
import {
  doubtsIn,
  isEqual,
  offeredOf,
  openGuessOf,
  placedSize,
  readListing,
  readSlice,
  variantOf,
} from '../../../core';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { SHIPPED_SLICES } from '../../platform/plugins/shipped-models';
import type { Revision } from '../models/pins';
import { documentOf, refOf, type ModelRow, type Source } from '../models/records';
import { currentSource, readSource } from '../models/sources';
import { readRelease, type LiveRelease } from './live';
import { publishMessages } from './messages';

/** A wrong unit changes a size 2.5 times at the least, and a wrong up axis swaps two sides. */
const SAME_SIZE_WITHIN = 0.2;

async function lastRelease(database: Database, row: ModelRow): Promise<LiveRelease | undefined> {
  const newest = database
    .selectFrom('releases')
    .select('id')
    .where('model_id', '=', row.id)
    .orderBy('created_at', 'desc');
  return readRelease(database, row.id, row.release_id ?? (await newest.executeTakeFirst())?.id ?? null);
}

const publishedIn = (last: LiveRelease | undefined): number[] =>
  last ? offeredOf(last.document).filter((index) => !last.heldBack.includes(index)) : [];

/** Why the model must be published by itself. A doubt that was published before has been looked at. */
export async function unseenDoubt(database: Database, row: ModelRow): Promise<Message | undefined> {
  const document = documentOf(row);
  const doubts = offeredOf(document).flatMap((index) =>
    doubtsIn(document, SHIPPED_SLICES, index).map((slice) => ({ index, slice })),
  );
  if (!doubts.length) return undefined;
  const last = await lastRelease(database, row);
  const wasPublished = ({ index, slice }: (typeof doubts)[number]): boolean =>
    publishedIn(last).includes(index) &&
    isEqual(readSlice(last!.document, slice, index), readSlice(document, slice, index));
  return doubts.every(wasPublished) ? undefined : publishMessages.inDoubt();
}

/** `--unit` and `--up` hold for a whole folder, and are mostly meant only for the files that state neither. */
function unseenOverruling({ conversion }: Source, before: Source | undefined, size: Vector): Message | undefined {
  const { overruled, metresPerUnit, up } = conversion;
  if (!overruled || (before?.conversion.metresPerUnit === metresPerUnit && before.conversion.up === up))
    return undefined;
  return overruled === 'unit' ? publishMessages.unitOverruled({ size }) : publishMessages.upOverruled();
}

/** Why a model that nobody has opened stays a draft. What was published stands: about that size, or the same missing files. */
export async function unseenGuess(backend: Backend, row: ModelRow): Promise<Message | undefined> {
  const first = await currentSource(backend, row);
  const read = new Map<string, Promise<Source>>();
  const sourceIn = async ({ document, source = first }: Omit<Revision, 'revision'>, index: number): Promise<Source> => {
    const name = variantOf(document, index).source;
    return name ? read.getOrInsertComputed(name, () => readSource(backend.files, refOf(row), name)) : source;
  };
  const document = documentOf(row);
  const last = await lastRelease(backend.database, row);
  for (const index of offeredOf(document)) {
    const source = await sourceIn({ document }, index);
    const before = publishedIn(last).includes(index) ? await sourceIn(last!, index) : undefined;
    const lost = source.conversion.missing.filter((name) => !before?.conversion.missing.includes(name));
    if (lost.length) return publishMessages.incomplete({ names: listNames(lost) });
    const size = placedSize(document, SHIPPED_SLICES, index, source.facts);
    const overruling = unseenOverruling(source, before, size);
    if (overruling) return overruling;
    if (before?.revisions?.length && !source.revisions?.length) return publishMessages.unprepared();
    const guess = openGuessOf(document, SHIPPED_SLICES, index, source);
    const isStated = statedSizeOf(readListing(document, SHIPPED_SLICES, index)).some(Boolean);
    const isUnlikely = isAbsurd(size) && !isStated;
    if (!guess && !isUnlikely) continue;
    if (before) {
      const published = placedSize(last!.document, SHIPPED_SLICES, index, before.facts);
      if (size.every((side, axis) => Math.abs(side - published[axis]!) <= SAME_SIZE_WITHIN * Math.max(...size)))
        continue;
    }
    if (!guess) return publishMessages.unlikelySize({ size });
    return guess === 'unit' ? publishMessages.unitGuessed({ size }) : publishMessages.upGuessed();
  }
  return undefined;
}
