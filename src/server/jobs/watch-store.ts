import { isSystemError } from '../../pipeline/refusal';
import type { FileStore } from '../adapters/files/file-store';
import { outageOf } from '../adapters/outage';

/**
 * Work forgives much: it takes an unreadable texture for a missing one, and clears up after what it thinks is a bad
 * upload. So the store's first fault is noted where it happens, and from then on it refuses whatever this job asks.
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
