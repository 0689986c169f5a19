import type { EndpointInput, EndpointResult } from '../../contracts/api/endpoint';
import { getGenerationOffer, listGenerations, MAX_REFERENCES, postGeneration } from './contract/endpoints';
import { fileTooBig } from '../../contracts/files';
import type { Generation, Kind } from './contract/generation';
import { MessageError } from '../../contracts/message';
import { token, type Disposable } from '../../core';
import {
  randomUuid,
  sendFiles,
  type Api,
  type ChosenFile,
  type Queries,
  type Query,
  type Session,
} from '../../services';

const POLL_MS = 700;

interface Waiter {
  resolve(generation: Generation): void;
  reject(error: unknown): void;
}

interface SendOptions {
  signal?: AbortSignal;
  upload?: string;
}

const hasEnded = ({ state }: Generation): boolean => state !== 'working';

/** Sends photos and orders, and polls all that are under way with one request. */
export class Orders implements Disposable {
  /** The prices, and the company's credits. */
  readonly offer: Query<EndpointResult<typeof getGenerationOffer>>;
  private readonly waiting = new Map<string, Waiter>();
  private readonly disposed = new AbortController();
  private polling = false;

  constructor(
    private readonly api: Api,
    private readonly queries: Queries,
    private readonly session: Session,
    private readonly maxFileBytes: number,
  ) {
    this.offer = queries.watch(getGenerationOffer, () => session.company && { params: session.company });
  }

  /** Furniture needs a provider. True until the offer has loaded, since the server checks too. */
  canMake(kind: Kind): boolean {
    const { data } = this.offer;
    return !data || data.prices[kind] !== undefined;
  }

  /** Adds photos to an upload, by default a new one, and returns its id. */
  async send(photos: ChosenFile[], { signal, upload = randomUuid() }: SendOptions = {}): Promise<string> {
    const large = photos.find(({ file }) => file.size > this.maxFileBytes);
    if (large) throw new MessageError(fileTooBig(large.path, large.file.size, this.maxFileBytes));
    if (photos.length) await sendFiles(this.api, upload, photos, { signal });
    return upload;
  }

  place(order: Omit<EndpointInput<typeof postGeneration>['body'], 'companyId'>): Promise<Generation> {
    return this.api.call(postGeneration, { body: { ...order, companyId: this.session.companyId } });
  }

  /** Resolves when it is done or has failed. */
  ended({ reference }: Generation): Promise<Generation> {
    const ended = new Promise<Generation>((resolve, reject) => this.waiting.set(reference, { resolve, reject }));
    if (!this.polling) void this.poll();
    return ended;
  }

  dispose(): void {
    this.waiting.clear();
    this.disposed.abort();
  }

  /** Orders end roughly in the order they were placed, so the oldest are enough to ask about. */
  private get references(): string {
    return [...this.waiting.keys()].slice(0, MAX_REFERENCES).join();
  }

  private async poll(): Promise<void> {
    this.polling = true;
    try {
      while (this.waiting.size) {
        const { references } = this;
        const { items } = await this.queries.until(
          listGenerations,
          { params: { companyId: this.session.companyId }, query: { references } },
          {
            done: (answer) => answer.items.some(hasEnded) || references !== this.references,
            everyMs: POLL_MS,
            outageMs: Infinity,
            signal: this.disposed.signal,
          },
        );
        const ended = items.filter(hasEnded);
        if (ended.length) await this.queries.invalidate(getGenerationOffer);
        for (const generation of ended) {
          this.waiting.get(generation.reference)?.resolve(generation);
          this.waiting.delete(generation.reference);
        }
      }
    } catch (error) {
      for (const { reject } of this.waiting.values()) reject(error);
      this.waiting.clear();
    }
    this.polling = false;
  }
}

export const ORDERS = token<Orders>('generate.orders');
