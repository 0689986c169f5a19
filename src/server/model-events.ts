// Events about a model. A feature listens with the default export of a `*-listener.ts`.
import type { Message } from '../contracts/message';
import type { Database } from './adapters/database/connect';
import type { ModelRef } from './storage-keys';

export type ModelEvent = ModelRef &
  (
    | { type: 'published' | 'rolledBack'; releaseId: string; dropsVariants?: boolean }
    | { type: 'unpublished' | 'deleted' | 'restored' }
    | { type: 'failed'; job: { id: string; kind: string }; error: Message }
  );

/** Runs in the transaction that makes the change, so it should only enqueue work, such as a task. */
export type ModelListener = (transaction: Database, event: ModelEvent) => Promise<void>;

// Lazy, since listeners import the code that announces.
const LISTENERS = Object.values(import.meta.glob<ModelListener>('./*/*-listener.ts', { import: 'default' }));

export async function announce(transaction: Database, event: ModelEvent): Promise<void> {
  for (const load of LISTENERS) await (await load())(transaction, event);
}
