import { assetUrl, ENGINE_FILE } from '../contracts/release';
import type { t } from './engine';
import { SERVER, withCdn } from './files';

type Engine = typeof t;

const engines = new Map<string, Promise<Engine>>();
let failures = 0;

/** Once for all viewers on the page. After a failure, the next call tries again. */
export function loadEngine(file = ENGINE_FILE): Promise<Engine> {
  if (engines.has(file)) return engines.get(file)!;
  // A browser remembers that an import failed, by its address.
  const query = failures ? `?attempt=${failures}` : '';
  const loading = withCdn(async (from) => {
    const { href } = new URL(assetUrl(file, from) + query, SERVER);
    return ((await import(/* @vite-ignore */ href)) as { t: Engine }).t;
  });
  engines.set(file, loading);
  loading.catch(() => {
    engines.delete(file);
    failures++;
  });
  return loading;
}
