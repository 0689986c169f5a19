import { fileUrl, type Assets, type Release } from '../contracts/release';

/** The server writes it at the start of the loader. */
declare const PLINTH_ASSETS: Assets;

// Not a literal, which the bundler would take for a file to include.
const ROOT = '/';
/** Wherever the loader came from, which may be a company's own domain. The engine asks `Files.url` for it. */
export const SERVER = new URL(ROOT, import.meta.url);

/** Its `cdn` is emptied when the CDN fails, or the page's policy blocks it. Plinth itself has every file. */
let assets = PLINTH_ASSETS;

/** A CDN that has answered no request for this long is taken to be down. */
const SILENCE_MS = 4000;
let answers = 0;

function silence(): Promise<never> {
  const before = answers;
  return new Promise((_, reject) =>
    setTimeout(() => answers === before && reject(new Error('The CDN is silent')), SILENCE_MS),
  );
}

/** Gets something through the CDN, if there is one that works, and else from Plinth. */
export async function withCdn<T>(get: (from: Assets) => Promise<T>): Promise<T> {
  const from = assets;
  try {
    return await (from.cdn ? Promise.race([get(from), silence()]) : get(from));
  } catch (error) {
    if (!from.cdn || (error as Error).name === 'AbortError') throw error;
    const direct = { ...from, cdn: '' };
    const got = await get(direct);
    assets = direct;
    return got;
  }
}

export class NotPublished extends Error {}

/** The viewer page has the release inside the element, which saves a round trip. */
export function inlineRelease(element: Element, model: string): Release | undefined {
  const inline = JSON.parse(
    element.querySelector('script[type="application/json"]')?.textContent ?? 'null',
  ) as Release | null;
  return inline?.modelId === model ? inline : undefined;
}

export async function fetchRelease(model: string): Promise<Release> {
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

  /** `file` is a part's name, or a path on Plinth. */
  url(file: string, from = assets): string {
    return new URL(fileUrl(this.release, file, from), SERVER).href;
  }

  /** Its address through the CDN, if that differs, and on Plinth. */
  urls(file: string): string[] {
    return [this.url(file), this.url(file, { ...assets, cdn: '' })];
  }

  has(file: string): boolean {
    return this.cache.has(file);
  }

  read(file: string): Promise<ArrayBuffer> {
    if (!this.cache.has(file)) {
      const bytes = withCdn(async (from) => {
        const url = this.url(file, from);
        const response = await fetch(url, { signal: this.signal });
        if (from.cdn) answers++;
        if (!response.ok) throw new Error(`${url} did not load (HTTP ${response.status})`);
        return response.arrayBuffer();
      });
      this.cache.set(file, bytes);
      // The caller gets the error. Forget the request, so that it can be retried.
      bytes.catch(() => this.cache.delete(file));
    }
    return this.cache.get(file)!;
  }
}
