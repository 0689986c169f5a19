import { runInAction } from 'mobx';
import { publishModel } from '../../../contracts/api/publishing';
import { toMessage } from '../../../contracts/message';
import { ApiError, type Api, type Queries, type Session } from '../../../services';
import type { Generation } from '../contract/generation';
import { recordImport } from '../contract/review';
import type { Orders } from '../orders';
import { importedFacts } from './differences';
import type { Item } from './item';
import { findMatches, photosOf, readSheet, wantedOf } from './library';
import type { StagedPhotos } from './staged-photos';

/** Without credits, room or a server, the other products would fail too. */
export const stopsAll = (error: unknown): error is ApiError =>
  error instanceof ApiError && [0, 401, 402, 403].includes(error.status);

/** Makes, updates and publishes the list's products. */
export class Maker {
  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly orders: Orders,
    private readonly staged: StagedPhotos,
  ) {}

  /** Resolves once the order is placed, or with nothing if there is none to place after all. */
  async place(item: Item, publish: boolean, signal: AbortSignal): Promise<Generation | undefined> {
    try {
      item.set({ busy: 'sending', error: undefined });
      // A colleague may have changed the model since the list was read.
      if (item.library && !item.state.ordered) await this.refresh(item, item.library.modelId);
      const upload = await this.staged.uploadOf(item, item.plan!.photos);
      if (signal.aborted || !item.hasChanges) return void item.set({ busy: undefined });
      const generation = await this.order(item, upload, publish);
      this.staged.forget(item);
      item.set({ busy: 'working', ordered: false, generation });
      // Without the record, the next import only lists more differences.
      await this.record(item, generation).catch(() => undefined);
      return generation;
    } catch (error) {
      const refused = error instanceof ApiError && error.status >= 400 && error.status < 500;
      if (refused && !stopsAll(error)) void this.staged.release(item);
      item.set({
        busy: undefined,
        ...(refused && { ordered: false }),
        ...(!stopsAll(error) && !signal.aborted && { error: toMessage(error) }),
      });
      if (stopsAll(error)) throw error;
      return undefined;
    }
  }

  /** Resolves with the model's id once it is made. */
  async follow(item: Item, placed: Generation): Promise<string | undefined> {
    const generation = await this.orders.ended(placed).catch(() => undefined);
    if (!generation) return undefined;
    if (generation.state !== 'done')
      return void item.set({ busy: undefined, generation, error: generation.errorDetail });
    // It is made even if the library cannot be read now. The row then offers only the editor.
    await this.refresh(item, generation.modelId, true).catch(() => undefined);
    item.set({ busy: undefined, generation, finished: true });
    return generation.modelId;
  }

  /** Publishes the draft that the row shows. The server refuses if it has changed since. */
  async publish(item: Item, queries: Queries): Promise<void> {
    const { modelId, revision } = item.library!;
    item.set({ busy: 'publishing' });
    try {
      const job = await this.api.call(publishModel, { params: { uuid: modelId }, body: { revision } });
      await queries.finishJob(job.id);
      item.set({ checked: item.look });
    } finally {
      await this.refresh(item, modelId).catch(() => undefined);
      item.set({ busy: undefined });
    }
  }

  private order(item: Item, upload: string, publish: boolean): Promise<Generation> {
    const { library, isChecked: checked } = item;
    const { name, productUrl } = item.target!;
    const isOwn = item.state.ownDraft === true && library?.status !== 'live';
    item.set({ ordered: true, ownDraft: !library || isOwn || library.status === 'live' });
    return this.orders.place({
      upload,
      modelId: library?.modelId,
      name,
      productUrl: productUrl || undefined,
      recipe: item.plan!.recipe,
      publish,
      checked,
      // The server then holds back a model that is not live, or that has a colleague's unpublished changes.
      unattended: library !== undefined && !isOwn,
    });
  }

  private async record(item: Item, { reference }: Generation): Promise<void> {
    const { sheet } = await readSheet(item.state.product, photosOf(item.state), item.library?.facts ?? {});
    const facts = importedFacts(sheet!, item.target!, item.library?.imported);
    await this.api.call(recordImport, { body: { companyId: this.session.companyId, reference, facts } });
  }

  /** Reads the model again. Once it is `made`, it holds the user's changes, and looks as the row did. */
  private async refresh(item: Item, modelId: string, made = false): Promise<void> {
    const { product } = item.state;
    const [match] = await findMatches(this.api, this.session, [wantedOf(product, modelId)]);
    if (match?.product?.modelId !== modelId) return;
    const sheet = await readSheet(product, photosOf(item.state), match.product.facts);
    runInAction(() => {
      const { reviewed, isChecked, library } = item;
      const isForeign = !made && match.product!.revision !== library?.revision;
      item.set({ ...sheet, library: match.product, ...(isForeign && { ownDraft: false }) });
      if (!made) return;
      item.set({ conflict: undefined, separate: false, included: undefined, mends: {}, answers: {} });
      item.set({
        reviewed: reviewed?.review && { ...reviewed, look: item.look },
        checked: isChecked ? item.look : undefined,
      });
    });
  }
}
