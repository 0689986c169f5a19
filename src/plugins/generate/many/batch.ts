import { action, computed, makeObservable, observableRef, reaction, runInAction } from 'mobx';
import { extensionOf, isLitter } from '../../../contracts/files';
import { NO_MAPPING, type Mapping } from '../../../contracts/mapping';
import { toMessage, type Message } from '../../../contracts/message';
import { joined } from '../../../contracts/messages';
import { needsEncoding } from '../../../contracts/text';
import { token, type Disposable } from '../../../core';
import { ApiError, type Api, type ChosenFile, type Mappings, type Session } from '../../../services';
import { isPhoto } from '../contract/generation';
import type { PhotoTable, TableDefaults, TableProduct } from '../contract/table/photo-table';
import type { Orders } from '../orders';
import { Item, type Reading } from './item';
import { findMatches, readSheet, wantedOf } from './library';
import { Maker, stopsAll } from './maker';
import { Reviewer } from './reviewer';
import { StagedPhotos } from './staged-photos';

export const TABLE_FORMATS = ['xlsx', 'csv', 'tsv', 'txt', 'xls', 'ods', 'numbers'];

interface State extends TableDefaults {
  table?: ChosenFile;
  /** The table's bytes, if it is not Unicode. */
  unclear?: Uint8Array;
  /** By their paths. */
  photos: ReadonlyMap<string, ChosenFile>;
  mapping: Mapping;
  /** How the table was read. */
  layout?: Omit<PhotoTable, 'products'>;
  items: Item[];
  /** Of the faults that its rows have. */
  faultCodes: ReadonlySet<string>;
  publish: boolean;
  /** Stands for the reading that is under way. */
  reading?: symbol;
  running?: AbortController;
  error?: Message;
}

const EMPTY: State = { photos: new Map(), mapping: NO_MAPPING, items: [], faultCodes: new Set(), publish: false };

/** A table of products and their photos, from the first reading until they are made. */
export class Batch implements Disposable {
  state = EMPTY;
  /** Files from a drop or a file input, for the command to read. */
  chosen: ChosenFile[] = [];
  readonly staged: StagedPhotos;
  readonly reviewer: Reviewer;
  readonly maker: Maker;
  private readonly stopWatching: () => void;
  private readonly onLeave = (): void => void this.staged.releaseAll();

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly orders: Orders,
  ) {
    makeObservable(this, { state: observableRef, set: action, clear: action, waiting: computed });
    this.staged = new StagedPhotos(api, orders);
    // Making does not wait for reviews. The server has the same doubts.
    this.reviewer = new Reviewer(api, session, this.staged, () => (this.state.running ? [] : this.state.items));
    this.maker = new Maker(api, session, orders, this.staged);
    this.stopWatching = reaction(
      () => session.user?.companyId,
      () => this.clear(),
    );
    addEventListener('pagehide', this.onLeave);
  }

  get waiting(): Item[] {
    return this.state.items.filter(({ isWaiting }) => isWaiting);
  }

  set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
  }

  clear(): void {
    const { kind, unit, running } = this.state;
    running?.abort();
    void this.staged.release(...this.staged.holders.filter(({ state }) => !state.busy));
    this.state = { ...EMPTY, kind, unit };
  }

  /** Adds the photos. A table replaces the previous one. */
  async take(files: ChosenFile[], mappings: Mappings): Promise<void> {
    const rank = ({ path }: ChosenFile): number => TABLE_FORMATS.indexOf(extensionOf(path));
    const [table] = files
      .filter((file) => rank(file) >= 0 && !isLitter(file.path))
      .toSorted((a, b) => rank(a) - rank(b));
    const added = files.filter(({ path }) => isPhoto(path)).map((file) => [file.path, file] as const);
    this.set({ photos: new Map([...this.state.photos, ...added]) });
    if (table) {
      void this.staged.releaseAll();
      this.set({ table, unclear: undefined, encoding: undefined, layout: undefined, items: [], reading: Symbol() });
      this.set({ mapping: await mappings.load('photos') });
    }
    await this.read();
  }

  async read(): Promise<void> {
    const { table, photos, kind, unit, encoding, mapping } = this.state;
    if (!table) return;
    const reading = Symbol();
    const isLatest = (): boolean => this.state.reading === reading;
    let bytes: Uint8Array | undefined;
    this.set({ reading });
    try {
      const [{ readPhotoTable, MAX_TABLE_BYTES }] = await Promise.all([
        import('../contract/table/photo-table'),
        this.orders.offer.ensure(),
      ]);
      bytes = new Uint8Array(await table.file.slice(0, MAX_TABLE_BYTES + 1).arrayBuffer());
      const { products, ...layout } = await readPhotoTable(bytes, [...photos.keys()], {
        kind,
        unit,
        encoding,
        mapping,
      });
      const readings = await this.againstLibrary(products);
      if (isLatest()) runInAction(() => this.list(readings, { layout }));
    } catch (error) {
      if (!isLatest()) return;
      // The user's changes outlast a server that does not answer.
      if (error instanceof ApiError) this.set({ reading: undefined, error: error.detail });
      else if (!encoding && needsEncoding(error)) this.list([], { unclear: bytes });
      else this.list([], { error: joined.about({ subject: table.path, cause: toMessage(error) }) });
    }
  }

  /** Places the orders one by one, and resolves with the ids of the models once all have ended. */
  async run(items: Item[]): Promise<string[]> {
    const running = new AbortController();
    const { publish } = this.state;
    const placed: Promise<string | undefined>[] = [];
    this.set({ running, error: undefined });
    try {
      // Another tab, or a colleague, may have made some of them since the table was read.
      if (items.some(({ library }) => !library)) await this.read();
      const current = new Set(this.state.error ? [] : this.state.items);
      for (const item of items.filter((each) => current.has(each))) {
        if (running.signal.aborted) break;
        const generation = item.isWaiting && (await this.maker.place(item, publish, running.signal));
        if (generation) placed.push(this.maker.follow(item, generation));
      }
    } catch (error) {
      if (!stopsAll(error)) throw error;
      // The rest stay ready for another start.
      this.set({ error: error.detail });
    } finally {
      if (this.state.running === running) this.set({ running: undefined });
      // The list may have been cleared while a product was being sent.
      const listed = new Set(this.state.items);
      void this.staged.release(...items.filter((item) => !listed.has(item)));
      this.reviewer.wake();
    }
    return (await Promise.all(placed)).flatMap((modelId) => modelId ?? []);
  }

  dispose(): void {
    this.stopWatching();
    removeEventListener('pagehide', this.onLeave);
    this.clear();
  }

  private get itemsByKey(): Map<string, Item> {
    return new Map(this.state.items.map((item) => [item.state.product.key, item]));
  }

  private async againstLibrary(products: TableProduct[]): Promise<Reading[]> {
    const { api, session, orders } = this;
    const earlier = this.itemsByKey;
    const wanted = products.map((product) => wantedOf(product, earlier.get(product.key)?.state.generation?.modelId));
    const matches = await findMatches(api, session, wanted);
    const readings: Reading[] = [];
    for (const [at, product] of products.entries()) {
      const { product: library, conflict } = matches[at]!;
      readings.push({
        product,
        library,
        conflict,
        skipped: product.recipe !== undefined && !orders.canMake(product.recipe.kind),
        ...(await readSheet(product, this.state.photos, library?.facts)),
      });
    }
    return readings;
  }

  /** A product that was listed before keeps the user's changes and its progress. */
  private list(readings: Reading[], change: Partial<State>): void {
    const earlier = this.itemsByKey;
    const items = readings.map((reading) => {
      const item = earlier.get(reading.product.key);
      earlier.delete(reading.product.key);
      item?.reread(reading);
      return item ?? new Item(reading);
    });
    void this.staged.release(...earlier.values());
    const faultCodes = new Set(readings.flatMap(({ product }) => product.faults.map(({ code }) => code)));
    this.set({ items, faultCodes, reading: undefined, error: undefined, ...change });
    // After the rows have appeared, so that theirs are the first reviews.
    setTimeout(() => this.reviewer.wake(), 100);
  }
}

export const BATCH = token<Batch>('generate.batch');
