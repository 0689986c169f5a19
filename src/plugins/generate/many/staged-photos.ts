import { cancelUpload } from '../../../contracts/api/uploads';
import type { Api, ChosenFile } from '../../../services';
import type { Orders } from '../orders';
import type { Item } from './item';

interface Staged {
  photos: ChosenFile[];
  upload: Promise<string>;
  sending: AbortController;
}

const areSame = (a: ChosenFile[], b: ChosenFile[]): boolean =>
  a.length === b.length && a.every(({ path, file }, at) => path === b[at]!.path && file === b[at]!.file);

/** Each product's photos on the server. They are sent once, for its reviews and its order. */
export class StagedPhotos {
  private readonly staged = new Map<Item, Staged>();

  constructor(
    private readonly api: Api,
    private readonly orders: Orders,
  ) {}

  /** The products that have photos on the server, the oldest first. */
  get holders(): Item[] {
    return [...this.staged].filter(([, { photos }]) => photos.length).map(([item]) => item);
  }

  /** The upload that holds these photos. It stays the same until it is released, so an order that is sent twice is charged once. */
  uploadOf(item: Item, photos: ChosenFile[]): Promise<string> {
    const known = this.staged.get(item);
    if (known && areSame(known.photos, photos)) return known.upload;
    void this.release(item);
    const sending = new AbortController();
    const staged = { photos, sending, upload: this.orders.send(photos, { signal: sending.signal }) };
    this.staged.set(item, staged);
    staged.upload.catch(() => this.staged.get(item) === staged && this.staged.delete(item));
    return staged.upload;
  }

  /** For an upload that an order has taken. */
  forget(item: Item): void {
    this.staged.delete(item);
  }

  async release(...items: Item[]): Promise<void> {
    const released = items.flatMap((item) => this.staged.get(item) ?? []);
    for (const item of items) this.staged.delete(item);
    for (const { sending } of released) sending.abort();
    // Should one fail, the server sweeps its files up after a day.
    await Promise.allSettled(
      released
        .filter(({ photos }) => photos.length)
        .map(async ({ upload }) =>
          this.api.call(cancelUpload, { params: { uuid: await upload } }, { background: true }),
        ),
    );
  }

  releaseAll(): Promise<void> {
    return this.release(...this.staged.keys());
  }
}
