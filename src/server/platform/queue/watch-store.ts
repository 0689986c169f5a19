import { isSystemError } from '../../../pipeline/refusal';
import { outageOf } from '../errors/outage';
import type { FileStore } from '../files/file-store';

/**
 * A job treats an unreadable texture as a missing one, and deletes what it takes for a bad upload. To keep a fault of the
 * store from passing as the user's, the first one is recorded, and every later call of this job fails.
 */
export function watchStore(store: FileStore): { files: FileStore; fault(): Error | undefined } {
  let first: Error | undefined;
  function note(error: Error): void {
    // A stream also ends with its reader's error, which is not the store's.
    if (outageOf(error) || isSystemError(error) || (error as NodeJS.ErrnoException).code === 'ENOENT') first ??= error;
  }
  const watched =
    <A extends unknown[], R>(call: (...args: A) => Promise<R>) =>
    async (...args: A): Promise<R> => {
      if (first) throw first;
      return call.apply(store, args).catch((error: Error) => {
        note(error);
        throw error;
      });
    };
  return {
    fault: () => first,
    files: {
      write: watched(store.write),
      read: watched(store.read),
      size: watched(store.size),
      copy: watched(store.copy),
      folders: watched(store.folders),
      remove: watched(store.remove),
      dropUnfinished: watched(store.dropUnfinished),
      stream: (key, range) => store.stream(key, range).on('error', note),
      async *list(prefix) {
        try {
          yield* store.list(prefix);
        } catch (error) {
          note(error as Error);
          throw error;
        }
      },
    },
  };
}
