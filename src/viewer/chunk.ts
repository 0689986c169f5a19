let failures = 0;

/** Fetches a plugin's `viewer-chunk.ts`, which is served beside the engine and under the same stamp. */
export function importChunk<T>(plugin: string): Promise<T> {
  const url = new URL(import.meta.url.replace(/[\w-]+(?=-[\w-]{8}\.js(\?|$))/, plugin));
  // A browser remembers that an import failed, by its address.
  url.search = failures ? `attempt=${failures}` : '';
  const loading = import(/* @vite-ignore */ url.href) as Promise<T>;
  loading.catch(() => failures++);
  return loading;
}
