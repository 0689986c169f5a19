// Events about a model.
import type { Actor } from '../../../contracts/actor';
import type { Message } from '../../../contracts/message';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import type { ModelRef } from '../../platform/storage-keys';

export type ModelEvent = ModelRef & { actor: Actor } &
  /** A file or a photo has been made into the model, or into a further `source` for its variants. */
  (
    | { type: 'uploaded'; source?: string }
    | { type: 'saved'; revision: number }
    | { type: 'published' | 'rolledBack'; releaseId: string; dropsVariants?: boolean }
    | { type: 'unpublished' | 'deleted' | 'restored' }
    /** Deleted for good. */
    | { type: 'purged' }
    | { type: 'failed'; job: { id: string; kind: string }; error: Message; incidental?: boolean }
  );

type EventType = ModelEvent['type'];

export interface ModelListener {
  types: readonly EventType[];
  run(transaction: Database, event: ModelEvent): Promise<void>;
}

/** The events after which visitors may see something else. */
export const LIVE_EVENTS = ['published', 'rolledBack', 'unpublished', 'deleted', 'restored'] as const;

/** `run` is called in the transaction that makes the change, so it should only write rows or enqueue work. */
export function defineListener<T extends EventType>(
  types: readonly T[],
  run: (transaction: Database, event: ModelEvent & { type: T }) => Promise<void>,
): ModelListener {
  return { types, run };
}

declare module '../../platform/feature' {
  interface Feature {
    listeners?: readonly ModelListener[];
  }
}

export function listenersOf({ features }: Pick<Backend, 'features'>, type: EventType): ModelListener[] {
  return features.all('listeners').filter(({ types }) => types.includes(type));
}

export async function announce(
  backend: Pick<Backend, 'features'>,
  transaction: Database,
  event: ModelEvent,
): Promise<void> {
  for (const listener of listenersOf(backend, event.type)) await listener.run(transaction, event);
}
