// Events about a model.
import type { Message } from '../../../contracts/message';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import type { ModelRef } from '../../platform/storage-keys';

export type ModelEvent = ModelRef &
  (
    | { type: 'published' | 'rolledBack'; releaseId: string; dropsVariants?: boolean }
    | { type: 'unpublished' | 'deleted' | 'restored' }
    /** Deleted for good. */
    | { type: 'purged' }
    | { type: 'failed'; job: { id: string; kind: string }; error: Message; incidental?: boolean }
  );

/** Runs in the transaction that makes the change, so it should only enqueue work, such as a task. */
export type ModelListener = (transaction: Database, event: ModelEvent) => Promise<void>;

declare module '../../platform/feature' {
  interface Feature {
    listeners?: readonly ModelListener[];
  }
}

export async function announce(
  { features }: Pick<Backend, 'features'>,
  transaction: Database,
  event: ModelEvent,
): Promise<void> {
  for (const listener of features.all('listeners')) await listener(transaction, event);
}
