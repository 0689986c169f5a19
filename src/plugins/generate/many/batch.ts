import { action, makeObservable, observableRef, reaction } from 'mobx';
import { findKnownNames, MAX_NAMES } from '../contract/endpoints';
import { cancelUpload } from '../../../contracts/api/uploads';
import { extensionOf, isLitter } from '../../../contracts/files';
import { isPhoto, type Generation } from '../contract/generation';
import { foldCase } from '../../../contracts/letter-case';
import { toMessage, type Message } from '../../../contracts/message';
import { joined, skuWarnings } from '../../../contracts/messages';
import { holderName, MAX_NAME_LENGTH, type SkuHolder } from '../../../contracts/model';
import type { TableDefaults, TableProduct } from '../contract/table/photo-table';
import { needsEncoding } from '../../../contracts/text';
import { token, type Disposable } from '../../../core';
import { ApiError, type Api, type ChosenFile, type Session } from '../../../services';
import type { Orders } from '../orders';

export const TABLE_FORMATS = ['xlsx', 'csv', 'tsv', 'txt', 'xls', 'ods', 'numbers'];

export interface Progress {
  state: 'ready' | 'sending' | 'working' | 'done' | 'failed';
  /** Whether the library has a model of its name. It is then left out, unless the user includes it. */
  known?: boolean;
  /** That another model has one of its SKUs. It is then left out too. */
  sharedSku?: Message;
  included: boolean;
  /** Kept until the server has answered the order, so that sending it again cannot charge twice. */
  upload?: string;
  generation?: Generation;
  error?: Message;
}

interface State extends TableDefaults {
  table?: ChosenFile;
  /** The table's bytes, if it is not Unicode. */
  unclear?: Uint8Array;
  photos: ChosenFile[];
  products: TableProduct[];
  /** By a product's first row. */
  progress: Record<number, Progress>;
  publish: boolean;
  running?: AbortController;
  error?: Message;
}

const EMPTY: State = { photos: [], products: [], progress: {}, publish: false };
const READY: Progress = { state: 'ready', included: true };

/** Makes models from a table of products and their photos. */
export class Batch implements Disposable {
  state = EMPTY;
  /** Files from a drop or a file input, for the command to read. */
  chosen: ChosenFile[] = [];
  private readonly stopWatching: () => void;

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly orders: Orders,
  ) {
    makeObservable(this, { state: observableRef, set: action });
    this.stopWatching = reaction(
      () => session.user?.companyId,
      () => this.clear(),
    );
  }

  progressOf({ row }: TableProduct): Progress {
    return this.state.progress[row] ?? READY;
  }

  /** Furniture without a provider. */
  isSkipped({ recipe }: TableProduct): boolean {
    return recipe !== undefined && !this.orders.canMake(recipe.kind);
  }

  get waiting(): TableProduct[] {
    return this.state.products.filter((product) => {
      const { state, included } = this.progressOf(product);
      return (
        product.recipe &&
        product.photo &&
        !this.isSkipped(product) &&
        included &&
        (state === 'ready' || state === 'failed')
      );
    });
  }

  set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
  }

  update(product: TableProduct, change: Partial<Progress>): void {
    this.set({ progress: { ...this.state.progress, [product.row]: { ...this.progressOf(product), ...change } } });
  }

  clear(): void {
    this.state.running?.abort();
    this.set({
      ...EMPTY,
      table: undefined,
      unclear: undefined,
      encoding: undefined,
      running: undefined,
      error: undefined,
    });
  }

  /** Adds the photos. A table replaces the previous one. */
  async take(files: ChosenFile[]): Promise<void> {
    const rank = ({ path }: ChosenFile): number => TABLE_FORMATS.indexOf(extensionOf(path));
    const [table] = files
      .filter((file) => rank(file) >= 0 && !isLitter(file.path))
      .toSorted((a, b) => rank(a) - rank(b));
    const photos = new Map(
      [...this.state.photos, ...files.filter(({ path }) => isPhoto(path))].map((file) => [file.path, file]),
    );
    this.set({
      photos: [...photos.values()],
      ...(table && { table, unclear: undefined, encoding: undefined, progress: {}, products: [] }),
    });
    await this.read();
  }

  async read(): Promise<void> {
    const { table, photos, kind, unit, encoding } = this.state;
    if (!table) return;
    let bytes: Uint8Array | undefined;
    try {
      const [{ readPhotoTable, MAX_TABLE_BYTES }] = await Promise.all([
        import('../contract/table/photo-table'),
        this.orders.offer.ensure(),
      ]);
      bytes = new Uint8Array(await table.file.slice(0, MAX_TABLE_BYTES + 1).arrayBuffer());
      const { products, problem } = await readPhotoTable(
        bytes,
        photos.map(({ path }) => path),
        { kind, unit, encoding },
      );
      const checked = await this.againstLibrary(products.filter(({ row }) => !this.state.progress[row]));
      if (table !== this.state.table) return;
      this.set({
        products,
        error: problem,
        progress: { ...checked, ...this.state.progress },
      });
    } catch (error) {
      if (!encoding && needsEncoding(error)) this.set({ products: [], error: undefined, unclear: bytes });
      else this.set({ products: [], error: joined.about({ subject: table.path, cause: toMessage(error) }) });
    }
  }

  /** Places the orders one by one, and resolves with the ids of the models once all have ended. */
  async run(): Promise<string[]> {
    const running = new AbortController();
    const placed: Promise<string[]>[] = [];
    this.set({ running, error: undefined });
    for (const product of this.waiting) {
      if (running.signal.aborted) break;
      try {
        placed.push(this.follow(product, await this.place(product, running.signal)));
      } catch (error) {
        // Without credits, room or a server, the rest would fail too. They stay ready for another start.
        const fatal = error instanceof ApiError && [0, 401, 402, 403].includes(error.status);
        if (fatal) {
          this.set({ error: error.detail });
          running.abort();
        }
        this.update(
          product,
          running.signal.aborted ? { state: 'ready' } : { state: 'failed', error: toMessage(error) },
        );
      }
    }
    if (this.state.running === running) this.set({ running: undefined });
    return (await Promise.all(placed)).flat();
  }

  dispose(): void {
    this.stopWatching();
    this.state.running?.abort();
  }

  private async place(product: TableProduct, signal: AbortSignal): Promise<Generation> {
    const { name, productUrl, recipe, photo } = product;
    this.update(product, { state: 'sending', error: undefined });
    const upload =
      this.progressOf(product).upload ??
      (await this.orders.send(
        this.state.photos.filter(({ path }) => path === photo),
        { signal },
      ));
    this.update(product, { upload });
    try {
      const generation = await this.orders.place({
        upload,
        name,
        productUrl,
        recipe: recipe!,
        publish: this.state.publish,
      });
      this.update(product, { upload: undefined, state: 'working', generation });
      return generation;
    } catch (error) {
      if (error instanceof ApiError && error.status >= 400 && error.status < 500) {
        this.update(product, { upload: undefined });
        await this.api.call(cancelUpload, { params: { uuid: upload } }).catch(() => undefined);
      }
      throw error;
    }
  }

  private async follow(product: TableProduct, placed: Generation): Promise<string[]> {
    const generation = await this.orders.ended(placed).catch(() => placed);
    const { state, errorDetail: error, modelId } = generation;
    // The list may have been cleared meanwhile.
    if (this.progressOf(product).generation === placed) this.update(product, { state, generation, error });
    return state === 'done' ? [modelId] : [];
  }

  private async againstLibrary(products: TableProduct[]): Promise<State['progress']> {
    const names = products.map(({ name }) => name.slice(0, MAX_NAME_LENGTH));
    const skus = products.flatMap((product) => product.skus);
    const knownNames = new Set<string>();
    const holders = new Map<string, SkuHolder>();
    while (names.length || skus.length) {
      const body = {
        companyId: this.session.companyId,
        names: names.splice(0, MAX_NAMES),
        skus: skus.splice(0, MAX_NAMES),
      };
      const found = await this.api.call(findKnownNames, { body });
      for (const name of found.names) knownNames.add(name);
      for (const holder of found.holders) holders.set(foldCase(holder.sku), holder);
    }
    return Object.fromEntries(
      products.map(({ row, name, skus: own }) => {
        const known = knownNames.has(name);
        const holder = own.map((sku) => holders.get(foldCase(sku))).find(Boolean);
        const sharedSku = holder && skuWarnings.shared({ sku: holder.sku, other: holderName(holder) });
        return [row, { ...READY, known, sharedSku, included: !known && !holder }];
      }),
    );
  }
}

export const BATCH = token<Batch>('generate.batch');
