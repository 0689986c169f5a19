import type { Release } from '../contracts/release';

// Not a literal, which the bundler would take for a file to include.
const ROOT = '/';
/** Wherever the script came from, which may be a company's own domain. */
export const SERVER = new URL(ROOT, import.meta.url);

export class NotPublished extends Error {}

/** The viewer page has the release inside the element, which saves a round trip. */
export async function loadRelease(element: Element, model: string): Promise<Release> {
  const inline = JSON.parse(
    element.querySelector('script[type="application/json"]')?.textContent ?? 'null',
  ) as Release | null;
  if (inline?.modelId === model) return inline;
  const response = await fetch(new URL(`cdn/${encodeURIComponent(model)}/release.json`, SERVER));
  if (response.status === 404) throw new NotPublished(`The model ${model} is not published`);
  if (!response.ok) throw new Error(`The model ${model} did not load (HTTP ${response.status})`);
  return (await response.json()) as Release;
}

/** A release's files. Each is fetched once, however many variants use it. */
export class Files {
  private readonly cache = new Map<string, Promise<ArrayBuffer>>();

  constructor(
    private readonly release: Release,
    private readonly signal: AbortSignal,
  ) {}

  /** `file` is a part's name, a path on Plinth, or a whole address. */
  url(file: string): string {
    const { companyId, modelId, cdn = '' } = this.release;
    return new URL(file.includes('/') ? file : `${cdn}/cdn/${companyId}/${modelId}/parts/${file}`, SERVER).href;
  }

  has(file: string): boolean {
    return this.cache.has(this.url(file));
  }

  read(file: string): Promise<ArrayBuffer> {
    const url = this.url(file);
    if (!this.cache.has(url)) {
      const bytes = fetch(url, { signal: this.signal }).then((response) => {
        if (!response.ok) throw new Error(`${url} did not load (HTTP ${response.status})`);
        return response.arrayBuffer();
      });
      this.cache.set(url, bytes);
      // The caller gets the error. Forget the request, so that it can be retried.
      bytes.catch(() => this.cache.delete(url));
    }
    return this.cache.get(url)!;
  }
}
