// What visitors should see of one model, written from the manual. A variant is known by its name, never by its index.
import { isDeepStrictEqual as same } from 'node:util';

/** Another model has this SKU live. */
export const TAKEN = 'KİLİM-02';
const METRES = { cm: 0.01, in: 0.0254, mm: 0.001 };
const folded = (sku) => sku.replace(/[İıI]/g, 'i').toLowerCase();

export const namesIn = (variants) => variants.map(({ name }) => name);

/** A `source` is `{ side, unit, id }`, and `typed` a width that was typed. */
export const looksOf = ({ source, altText, variants }) =>
  variants.map(({ name, sku, typed }) => ({ name, sku, altText, width: typed ?? source.side * METRES[source.unit] }));

/** A typed width outlives a new file, and gives way to another unit. */
export function withSource(draft, source, reconverted) {
  const resets = reconverted && source.unit !== draft.source.unit;
  return { ...draft, source, variants: draft.variants.map((each) => (resets ? { ...each, typed: undefined } : each)) };
}

export const withVariant = (draft, name, change) => ({
  ...draft,
  variants: draft.variants.map((each) => (each.name === name ? { ...each, ...change } : each)),
});

export class Reference {
  revision = 0;
  /** Each is `{ draft, revision, looks, heldBack }`. */
  releases = [];
  live = undefined;
  queue = [];
  deleted = false;
  withdrawn = false;
  /** Pushed files have not been live yet. */
  pushDue = true;
  /** The last save, other than a push's, was that of the member who does not push. */
  savedByColleague = false;

  constructor(public saved) {}

  get seen() {
    return this.deleted ? undefined : this.live?.looks;
  }

  get hasOthersChanges() {
    return Boolean(this.live) && this.live.revision !== this.revision && this.savedByColleague;
  }

  save(draft) {
    this.saved = draft;
    this.revision++;
  }

  /** `wanted` is a list of names, `all`, or `live` where nobody chose. Undefined if it must be refused. */
  releaseOf({ draft, revision, wanted }) {
    const { live } = this;
    const liveLook = (name) => live?.looks.find((look) => look.name === name);
    const isHeld = (name) => live?.heldBack.includes(name);
    const chosen = namesIn(draft.variants).filter((name) =>
      Array.isArray(wanted) ? wanted.includes(name) : wanted === 'all' || !live || (liveLook(name) && !isHeld(name)),
    );
    const looks = looksOf(draft).flatMap((look) => (chosen.includes(look.name) ? look : (liveLook(look.name) ?? [])));
    const skus = [TAKEN, ...looks.map(({ sku }) => sku)].filter(Boolean).map(folded);
    if (!chosen.length || new Set(skus).size < skus.length) return undefined;

    const alone = (of, name) => ({ ...of, variants: of.variants.filter((each) => each.name === name) });
    const isLive = (name) => live && !isHeld(name) && same(alone(draft, name), alone(live.draft, name));
    return {
      draft,
      revision,
      looks,
      heldBack: namesIn(draft.variants).filter((name) => !chosen.includes(name) && !isLive(name)),
    };
  }

  /** Whether the request is accepted. */
  publish(wanted) {
    const request = { draft: this.saved, revision: this.revision, wanted };
    if (!this.releaseOf(request)) return false;
    this.queue.push(request);
    this.withdrawn = false;
    return true;
  }

  runJobs() {
    for (const request of this.queue.splice(0)) {
      const release = this.releaseOf(request);
      if (!release) continue;
      this.releases.push((this.live = release));
      this.pushDue = false;
    }
  }

  /** Unpublishes, or rolls back to a release. */
  switchTo(release) {
    this.queue = [];
    this.live = release;
    this.withdrawn = !release;
  }
}
