import { observable, reaction, runInAction } from 'mobx';
import { token, type Disposable } from '../../core';
import type { OpenModel } from '../../services';
import type { Viewport } from '../viewport/api';
import { variant } from './model';

const SIDE = 112;
/** Edits come in bursts, so drawing is delayed. */
const PAUSE_MS = 600;

/** A small picture of each variant, drawn again when its look changes. A lone variant needs none. */
export class Thumbnails implements Disposable {
  private readonly urls = observable.map<number, { look: string; url: string }>({}, { deep: false });
  private readonly stops: (() => void)[];
  private drawing = Promise.resolve();

  constructor(
    private readonly model: OpenModel,
    private readonly viewport: Viewport,
  ) {
    this.stops = [
      reaction(
        () => model.scene,
        () => this.forget(),
      ),
      // If drawing fails, the variant's number is shown instead.
      reaction(
        () => viewport.stage && model.scene?.document,
        () => (this.drawing = this.drawing.then(() => this.draw()).catch(() => undefined)),
        { delay: PAUSE_MS },
      ),
    ];
  }

  urlOf(index: number): string | undefined {
    return this.urls.get(index)?.url;
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.forget();
  }

  private async draw(): Promise<void> {
    const { scene } = this.model;
    const variants = scene?.document.variants ?? [];
    const looks = new Map(
      variants.map(({ index, source, slices }) => [
        index,
        JSON.stringify([source, { ...slices, [variant.key]: undefined }]),
      ]),
    );
    const stale = [...looks].flatMap(([index, look]) => (this.urls.get(index)?.look === look ? [] : index));
    if (variants.length < 2 || !stale.length) return;
    for await (const { variant: index, picture } of this.viewport.pictures(stale, SIDE)) {
      if (this.model.scene !== scene) return;
      URL.revokeObjectURL(this.urlOf(index) ?? '');
      runInAction(() => this.urls.set(index, { look: looks.get(index)!, url: URL.createObjectURL(picture) }));
    }
  }

  private forget(): void {
    for (const { url } of this.urls.values()) URL.revokeObjectURL(url);
    runInAction(() => this.urls.clear());
  }
}

export const THUMBNAILS = token<Thumbnails>('variants.thumbnails');
