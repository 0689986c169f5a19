import { observable, runInAction } from 'mobx';
import type { EndpointInput } from '../../../contracts/api/endpoint';
import { toMessage } from '../../../contracts/message';
import { ApiError, type Api, type Session } from '../../../services';
import { MAX_PICTURES, reviewGeneration, type Review } from '../contract/review';
import type { Item } from './item';
import type { StagedPhotos } from './staged-photos';

/** One sends its photo while the server draws the other. */
const AT_ONCE = 2;
/** Well within what a company may stage, so that its other uploads still have room. */
export const MAX_STAGED = 500;
const BUSY_WAIT_MS = 2000;
const BUSY_TRIES = 5;

type ReviewOrder = EndpointInput<typeof reviewGeneration>['body'];

function withPictures(review: Review, earlier?: Review): Review {
  return {
    photo: review.photo ?? earlier?.photo,
    sizes: review.sizes.map((size, at) => (size.result ? size : (earlier?.sizes[at] ?? size))),
  };
}

/** Reviews the rows on the screen, with pictures, and then looks for doubts in the others. */
export class Reviewer {
  /** The size that each row on the screen shows. */
  private readonly shown = new Map<Item, number>();
  private readonly underWay = observable.set<Item>([], { deep: false });

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly staged: StagedPhotos,
    /** The products to review though they are not on the screen. */
    private readonly others: () => Item[],
  ) {}

  get isBusy(): boolean {
    return this.underWay.size > 0;
  }

  /** Until the returned function is called. */
  show(item: Item, size: number): () => void {
    this.shown.set(item, size);
    // Rows appear one by one, and the first should be reviewed first.
    queueMicrotask(() => this.wake());
    return () => this.shown.delete(item);
  }

  wake(): void {
    while (this.underWay.size < AT_ONCE) {
      const item = this.next();
      if (!item) return;
      runInAction(() => this.underWay.add(item));
      void this.review(item).finally(() => {
        runInAction(() => this.underWay.delete(item));
        this.wake();
      });
    }
  }

  private canReview(item: Item): boolean {
    const { busy, skipped, finished } = item.state;
    return !this.underWay.has(item) && !busy && !skipped && !(finished && !item.library) && item.plan !== undefined;
  }

  private lacksPicture(item: Item, size: number): boolean {
    const { review, error } = item.reviewed ?? {};
    return !error && !(review?.photo && (!review.sizes[size] || review.sizes[size].result));
  }

  private next(): Item | undefined {
    const shown = [...this.shown].filter(([item, size]) => this.canReview(item) && this.lacksPicture(item, size));
    // A row that the user has just mended comes first.
    const first = shown.find(([item]) => item.state.reviewed) ?? shown[0];
    if (first) return first[0];
    const hasRoom = this.staged.holders.length < MAX_STAGED;
    return this.others().find(
      (item) => item.isWaiting && !item.reviewed && this.canReview(item) && (hasRoom || !item.plan!.photos.length),
    );
  }

  private makeRoom(): void {
    const { holders } = this.staged;
    const isSpare = (item: Item): boolean =>
      !this.shown.has(item) && !this.underWay.has(item) && !item.state.busy && !item.state.ordered;
    const spare = holders.length > MAX_STAGED && holders.findLast(isSpare);
    if (spare) void this.staged.release(spare);
  }

  private async review(item: Item): Promise<void> {
    const { look, library, plan } = item;
    const { generation } = item.state;
    const { photos, recipe } = plan!;
    const shown = this.shown.get(item);
    const isDrawn = (at: number): boolean =>
      shown !== undefined && Math.floor(at / MAX_PICTURES) === Math.floor(shown / MAX_PICTURES);
    try {
      this.makeRoom();
      const upload = photos.length ? await this.staged.uploadOf(item, photos) : undefined;
      const review = await this.ask({
        upload,
        modelId: library?.modelId,
        recipe,
        draw: [...recipe.sizes.keys()].filter(isDrawn),
      });
      if (item.look === look) item.set({ reviewed: { look, review: withPictures(review, item.reviewed?.review) } });
    } catch (error) {
      // An order may have taken the upload meanwhile.
      if (item.look !== look || item.state.busy || item.state.generation !== generation) return;
      const refused = error instanceof ApiError && error.status === 400;
      if (refused) void this.staged.release(item);
      item.set({ reviewed: { look, error: toMessage(error), refused } });
    }
  }

  private async ask(order: Omit<ReviewOrder, 'companyId'>, tries = 1): Promise<Review> {
    try {
      const body = { ...order, companyId: this.session.companyId };
      return await this.api.call(reviewGeneration, { body }, { background: true });
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 429 || tries === BUSY_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, BUSY_WAIT_MS * tries));
      return this.ask(order, tries + 1);
    }
  }
}
