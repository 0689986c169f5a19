import { action, makeObservable, observable, observableRef } from 'mobx';
import { getUsage } from '../../../contracts/api/account';
import { cancelUpload } from '../../../contracts/api/uploads';
import { warningsOf } from '../../../contracts/conversion';
import type { SceneDocument } from '../../../contracts/document';
import {
  token,
  variantIndices,
  variantOf,
  withoutStale,
  writeListing,
  type Fields,
  type Loss,
  type Resolve,
  type Scene,
} from '../../../core';
import { API, Handled, I18N, OPEN_MODEL, PROGRESS, QUERIES, type ChosenFile } from '../../../services';
import type { Corners } from '../contract/corners';
import type { Size } from '../contract/dimensions';
import { isUnseenDoubt, seenSizes, unseenOf } from '../contract/doubts';
import { makePhotoSources } from '../contract/endpoints';
import type { MadeFrom } from '../contract/made-from';
import { doubtIn } from '../contract/notes';
import { variantLike, withSize } from '../contract/with-size';
import { ORDERS } from '../orders';

export interface PlannedSize {
  /** Absent for a new one, which gets the edits of the size on screen. */
  index?: number;
  size: Size;
  /** Its own photo: the id of a kept one, or the path of one of the plan's `files`. */
  photo?: string;
  corners?: Corners | null;
  /** The labels of a size that is new or changes. */
  name?: string;
  sku?: string;
  /** The variant that a new one goes before. By default it comes last. */
  before?: number;
}

export interface Plan extends Pick<MadeFrom, 'kind' | 'options' | 'photo'> {
  sizes: PlannedSize[];
  /** New photos. The one that no size names becomes the product's. */
  files?: ChosenFile[];
}

type Made = { source: string; madeFrom: MadeFrom };

/** Makes sizes again from their photos, one change after another, and puts each change into the document as one edit. */
export class Remaker {
  running = 0;
  /** Whether the dialog for the corners is open. */
  cutting = false;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly get: Resolve) {
    makeObservable<Remaker, 'count'>(this, { running: observable, cutting: observableRef, count: action, cut: action });
  }

  cut(cutting: boolean): void {
    this.cutting = cutting;
  }

  /** `plan` is asked when the changes before it are in the document. */
  async change(command: string, args: Fields, plan: () => Plan): Promise<Loss[]> {
    const model = this.get(OPEN_MODEL);
    const scene = model.scene!;
    const losses: Loss[] = [];
    const edit = this.last.then(async () => {
      this.requireOpen(scene);
      const planned = plan();
      const made = await this.make(planned);
      this.requireOpen(scene);
      scene.replace(command, this.withMade(scene, planned, made, losses), args);
    });
    this.last = edit.catch(() => undefined);
    this.count(1);
    await this.get(PROGRESS)
      .track(model.editing(edit))
      .finally(() => this.count(-1));
    await model.loaded();
    return losses;
  }

  private count(by: number): void {
    this.running += by;
  }

  private requireOpen(scene: Scene): void {
    if (this.get(OPEN_MODEL).scene !== scene) throw new Handled(this.get(I18N).t('error.cancelled'));
  }

  private async make({ kind, options, photo, sizes, files = [] }: Plan): Promise<Made[]> {
    const { get } = this;
    const model = get(OPEN_MODEL);
    const params = { uuid: model.id! };
    const upload = files.length ? await get(ORDERS).send(files) : undefined;
    const recipe = {
      ...options,
      kind,
      sizes: sizes.map(({ size, photo: own, corners }) => ({ size, photo: own, corners })),
    };
    const made = await get(API)
      .call(makePhotoSources, { params, body: { upload, photo, recipe } })
      .catch((error: unknown) => {
        // If this fails too, the server's sweep deletes the photos.
        if (upload)
          get(API)
            .call(cancelUpload, { params: { uuid: upload } })
            .catch(() => undefined);
        throw error;
      });
    if (made.jobId) await get(QUERIES).finishJob(made.jobId);
    if (upload) void get(QUERIES).invalidate(getUsage);
    await model.refreshSources();
    return made.sizes;
  }

  private withMade(scene: Scene, { sizes }: Plan, made: Made[], losses: Loss[]): SceneDocument {
    const { state } = this.get(OPEN_MODEL);
    const sources = state.is === 'open' ? state.sources : undefined;
    const { slices, factsOf } = scene;
    let { document } = scene;
    const seen = seenSizes(document);
    sizes.forEach(({ index: known, name, sku, before }, at) => {
      const index = known ?? scene.freeIndex;
      if (known === undefined) {
        const place = variantIndices(document).indexOf(before ?? -1);
        const variants = document.variants.toSpliced(
          place < 0 ? Infinity : place,
          0,
          variantLike(document, scene.variant, index),
        );
        document = withoutStale(document, { ...document, variants }, slices);
      }
      // It was deleted meanwhile.
      if (!variantIndices(document).includes(index)) return;
      const { source, madeFrom } = made[at]!;
      const shown = variantOf(document, index).source;
      const replacement = sources?.get(shown)?.file === sources?.get(source)?.file ? undefined : { source };
      const doubts = warningsOf(sources!.get(source)!.conversion).flatMap((warning) => doubtIn(warning) ?? []);
      const inDoubt = doubts.some((doubt) => isUnseenDoubt(doubt, unseenOf(madeFrom, seen)));
      const size = { index, madeFrom, inDoubt, from: factsOf(shown), to: factsOf(source), replacement, name };
      const result = withSize(document, slices, size);
      losses.push(...result.losses);
      document = result.document;
      if (sku === undefined) return;
      // It is offered anew, even if it is the original and was no longer sold.
      const variants = document.variants.map((each) =>
        each.index === index ? variantLike(document, index, index) : each,
      );
      document = writeListing({ ...document, variants }, slices, index, { variantName: name, sku });
    });
    return document;
  }
}

export const REMAKER = token<Remaker>('generate.remaker');
