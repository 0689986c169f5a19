import { buffer } from 'node:stream/consumers';
import { LRUCache } from 'lru-cache';
import type { FileStore } from '../../platform/files/file-store';
import { inMemory, type Content } from '../../platform/http/send-file';
import { keys, type ModelRef } from '../../platform/storage-keys';
import { fitsItsName } from '../parts/intact-part';
import { openPart } from '../parts/stored-part';

const MAX_BYTES = 64_000_000;
const MAX_PART_BYTES = 1_000_000;
/** What an entry costs beside its bytes. */
const OVERHEAD_BYTES = 500;

/** A part that is too large to cache is not hashed again for this long, unless its size changes. */
const CHECKED_MS = 600_000;

/**
 * Opens parts, and keeps the small ones in memory. A part is named by its content, so it never goes stale.
 * A damaged part is treated as missing, because a CDN would cache it for a year.
 */
export function cachedParts(files: FileStore): (model: ModelRef, file: string) => Promise<Content | undefined> {
  const cache = new LRUCache<string, Content, { model: ModelRef; file: string }>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ bytes }) => (bytes?.length ?? 0) + OVERHEAD_BYTES,
    // A read that is evicted while it runs still resolves for its callers.
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { model, file }, options }) {
      const stored = await openPart(files, model, file);
      if (!stored) return undefined;
      const content = stored.size <= MAX_PART_BYTES ? inMemory(await buffer(stored.stream())) : stored;
      if (!content.bytes) options.ttl = CHECKED_MS;
      return (await fitsItsName(file, content)) ? content : undefined;
    },
  });
  return async (model, file) => {
    const key = keys.part(model, file);
    const checked = cache.get(key);
    if (checked?.bytes) return checked;
    if (checked && (await openPart(files, model, file))?.size === checked.size) return checked;
    if (checked) cache.delete(key);
    return cache.fetch(key, { context: { model, file } });
  };
}
