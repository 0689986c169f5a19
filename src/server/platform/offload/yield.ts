import { setImmediate } from 'node:timers/promises';
import type { KyselyPlugin } from 'kysely';

const SLICE_MS = 10;

let turn: { began: number; ended: Promise<void> } | undefined;

/** For a loop of short steps. It lets other requests in once this turn of the event loop has lasted a while. */
export async function yieldToEventLoop(): Promise<void> {
  turn ??= { began: performance.now(), ended: setImmediate().then(() => (turn = undefined)) };
  if (performance.now() - turn.began > SLICE_MS) await turn.ended;
}

/** SQLite answers without a turn of the event loop, so a loop of awaited queries would keep the thread to itself. */
export const yieldAfterQueries: KyselyPlugin = {
  transformQuery: ({ node }) => node,
  transformResult: ({ result }) => yieldToEventLoop().then(() => result),
};
