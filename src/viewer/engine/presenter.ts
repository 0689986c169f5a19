import { environmentFile, type ReleaseVariant } from '../../contracts/release';
import { Stage, type Look, type Model, type Updater } from '../../stage';
import { HALVES, valueOf } from '../halves';
import type { Host } from '../host';
import { scaleOf } from '../scale';
import { readsBitmaps } from './decode';
import { Gpu } from './gpu';
import { balanceImages } from './images';
import { loadModel, type LoadedModel } from './load-model';
import { allowPageScroll } from './scrolling';

/** In degrees a second. Used when the attribute turns auto-rotation on and the release does not. */
const AUTO_ROTATE = 20;

type Shown = LoadedModel & { coarse: boolean };

/** Draws a release's variants through the same stage and effects as the editor: first the preview, then in full. */
export class Presenter {
  readonly gpu = Gpu.shared;
  readonly stage = new Stage(this.gpu.createSurface());
  private readonly updaters = new Map<object, Updater<unknown>>();
  private shown?: Shown;
  private changing = Promise.resolve(true);
  /** The release's values, before the element's attributes override them. */
  private released?: { look: Look; autoRotate: number };
  /** Numbers each change of model, so that a newer one cancels an older one. */
  private seq = 0;
  private area = 0;
  private offScreen = false;

  constructor(private readonly host: Host) {
    const { stage, gpu } = this;
    const { element, frame, files, signal } = host;
    stage.lights.read = (file) => files.read(file);
    frame.scene.append(stage.canvas, stage.overlay);
    allowPageScroll(stage.canvas, host);

    const sight = new IntersectionObserver((entries) => {
      const { isIntersecting, boundingClientRect: box } = entries.pop()!;
      if (isIntersecting && this.offScreen) gpu.abandon();
      this.offScreen = !isIntersecting;
      this.area = isIntersecting ? box.width * box.height : 0;
      void balanceImages();
    });
    const sizes = new ResizeObserver(() => {
      sight.disconnect();
      sight.observe(stage.canvas);
    });
    sizes.observe(stage.canvas);

    // A viewer that lost its context rests on its poster until the shopper turns to it.
    for (const type of ['pointermove', 'pointerdown', 'focusin'])
      element.addEventListener(type, () => gpu.abandon(), { signal });
    document.addEventListener('visibilitychange', () => !document.hidden && this.area && gpu.abandon(), { signal });

    const listeners = {
      lost: () => {
        frame.ready = false;
        frame.update();
      },
      restored: () => {
        stage.reshape();
        frame.ready = this.shown !== undefined;
      },
      abandoned: () => host.restart(),
    };
    const types = Object.keys(listeners) as (keyof typeof listeners)[];
    for (const type of types) gpu.addEventListener(type, listeners[type]);
    signal.addEventListener('abort', () => {
      this.seq++;
      for (const type of types) gpu.removeEventListener(type, listeners[type]);
      for (const observer of [sight, sizes]) observer.disconnect();
      for (const updater of this.updaters.values()) updater.dispose();
      stage.dispose();
      this.shown?.release();
    });
  }

  /** Resolves with true when the variant is on screen, or with false when a later one came first. */
  async show(variant: ReleaseVariant): Promise<boolean> {
    const { files } = this.host;
    const seq = ++this.seq;
    // Skip the preview if the geometry is already downloaded, since the rest loads quickly.
    const quick = this.shown && files.has(variant.parts.geometry.file);
    // A preview's images have no address, which an image element needs.
    const preview = quick || !(await readsBitmaps()) ? undefined : variant.parts.preview;
    const loading = this.load(preview ?? variant.parts);
    // Load everything before changing the stage, so that a failure leaves it as it was.
    const [light] = await Promise.allSettled([files.read(environmentFile(variant)), loading]);
    const loaded = await loading;
    if (light.status === 'rejected') {
      loaded.release();
      throw light.reason;
    }
    return this.change(seq, { ...loaded, coarse: preview !== undefined }, () => this.present(variant, loaded.model));
  }

  /** Brings the variant on screen to full quality. */
  async refine(variant: ReleaseVariant): Promise<boolean> {
    const { seq } = this;
    if (!this.shown?.coarse) return true;
    const loaded = await this.load(variant.parts);
    return this.change(seq, { ...loaded, coarse: false }, async () => this.stage.refine(loaded.model));
  }

  /** Applies the attributes and the theme. */
  update(): void {
    const { stage, released, host } = this;
    if (!released) return;
    const { background } = host.frame;
    const { look } = released;
    const own = background === 'transparent' ? { transparent: true } : background && { background, transparent: false };
    const wanted = { ...look, ...own };
    if (JSON.stringify(wanted) !== JSON.stringify(stage.look)) stage.invalidate();
    stage.look = wanted;
    const autoRotate = released.autoRotate || (host.element.hasAttribute('auto-rotate') ? AUTO_ROTATE : 0);
    if (autoRotate !== stage.view.settings.autoRotate) stage.view.set({ ...stage.view.settings, autoRotate });
  }

  private load(parts: Parameters<typeof loadModel>[0]): Promise<LoadedModel> {
    return loadModel(parts, this.host.files, { area: () => this.area, redraw: () => this.stage.invalidate() });
  }

  /** Queues a change until the previous one is fully drawn. A change is dropped if a newer one has started. */
  private change(seq: number, next: Shown, apply: () => Promise<void>): Promise<boolean> {
    const { signal } = this.host;
    const run = async (): Promise<boolean> => {
      if (seq !== this.seq) {
        next.release();
        return false;
      }
      const before = this.shown;
      this.shown = next;
      await apply().finally(() => before?.release());
      if (!signal.aborted) await this.stage.start();
      await this.gpu.finished();
      return !signal.aborted;
    };
    return (this.changing = this.changing.then(run, run));
  }

  /** The camera stays where it is. */
  private async present(variant: ReleaseVariant, model: Model): Promise<void> {
    const { stage } = this;
    stage.sourceToWorld.identity().fromArray(variant.sourceToWorld ?? stage.sourceToWorld.elements);
    stage.show(model, stage.model !== undefined, scaleOf(this.host.release, variant));
    await this.applySlices(variant);
  }

  /** The effects stay from variant to variant, so that the camera stays too and no shader is compiled again. */
  private async applySlices(variant: ReleaseVariant): Promise<void> {
    const { stage, updaters, host } = this;
    if (this.released) {
      stage.look = this.released.look;
      stage.view.settings = { ...stage.view.settings, autoRotate: this.released.autoRotate };
    }
    await Promise.all(
      HALVES.map((half) => {
        const { effect } = half;
        const value = valueOf(half, host.release, variant);
        if (!value) {
          updaters.get(half)?.dispose();
          return updaters.delete(half);
        }
        if (effect && !updaters.has(half)) updaters.set(half, stage.attach(effect));
        return updaters.get(half)?.update(value);
      }),
    );
    if (host.signal.aborted) return;
    this.released = { look: stage.look, autoRotate: stage.view.settings.autoRotate };
    host.frame.show({ release: host.release, variant, files: host.files });
    this.update();
  }
}
