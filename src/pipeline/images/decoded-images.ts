import type { Pixels } from './pixels';

/** Twenty images of 2048 pixels a side. */
const MAX_BYTES = 336_000_000;

interface Entry {
  /** Set while it is among the recent ones. */
  held?: Promise<Pixels>;
  /** Pixels that a caller still holds stay the same object, by which exports know a shared image. */
  lent?: WeakRef<Pixels>;
}

/** Remembers the images that were last decoded, for no longer than their files are in memory. */
export class DecodedImages {
  private readonly entries = new WeakMap<Uint8Array, Map<number, Entry>>();
  /** The oldest first. */
  private readonly recent: { entry: WeakRef<Entry>; bytes: number }[] = [];
  private bytes = 0;

  constructor(private readonly maxBytes = MAX_BYTES) {}

  get(file: Uint8Array, side: number, decode: () => Promise<Pixels>): Promise<Pixels> {
    const entry = this.entries.getOrInsertComputed(file, () => new Map()).getOrInsert(side, {});
    return (entry.held ??= Promise.resolve(entry.lent?.deref() ?? decode()).then((pixels) => {
      entry.lent = new WeakRef(pixels);
      this.hold(entry, pixels.data.length);
      return pixels;
    }));
  }

  private hold(entry: Entry, bytes: number): void {
    this.recent.push({ entry: new WeakRef(entry), bytes });
    this.bytes += bytes;
    while (this.bytes > this.maxBytes) {
      const oldest = this.recent.shift()!;
      this.bytes -= oldest.bytes;
      delete oldest.entry.deref()?.held;
    }
  }
}
