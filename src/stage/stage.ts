import { Box3, EventDispatcher, Group, Matrix4, Scene, type WebGLRenderer } from 'three';
import type { Effect, Updater } from './effect';
import type { Hotspots } from './hotspots';
import { Lights, NEUTRAL_LIGHTING } from './lights';
import { applyLook, DEFAULT_LOOK, onBackdrop, type Look } from './look';
import { disposeModel, exchangeDetail, measure, prepareModel, type Model } from './model';
import { LAYER, styled } from './overlay';
import { pickAt, type Picked } from './pick';
import type { Player } from './player';
import { FILL, ownSurface, type Surface } from './surface';
import { View } from './view';

const MAX_PIXEL_RATIO = 2;
/** A longer gap between frames, as in a hidden tab, is clamped to this. */
const LONGEST_FRAME_SECONDS = 0.5;

interface StageEvents {
  /** A frame is about to be drawn. `seconds` is the time since the previous one, or zero after being idle. */
  frame: { seconds: number };
  /** A frame is on the canvas. */
  drawn: object;
  /** The product's shape changed, or the GPU lost what was drawn from it. */
  shape: object;
  /** The model is about to leave the stage. */
  leave: object;
  /** An animation moved the product. */
  pose: object;
  wall: object;
}

/** One three.js scene that draws a model, and only when something changed and it can be seen. */
export class Stage extends EventDispatcher<StageEvents> {
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  readonly scene = new Scene();
  /** Holds the model, and nothing that is not part of the product. */
  readonly product = new Group();
  /** Gizmos, grids and outlines: drawn, but left out of snapshots, the shadow, the bounds and picking. */
  readonly helpers = new Group();
  /** Holds pins and labels. The host must insert it right after the canvas. */
  readonly overlay = styled('div', LAYER);
  /** The bounding box of the visible parts, in the rest pose. */
  readonly bounds = new Box3();
  /** From the upload's space, in which slices store points, to the stage's. Call `reshape` after changing it. */
  readonly sourceToWorld = new Matrix4();
  readonly view: View;
  /** Made at the first call of `playerOf` and `hotspotsOf`, so that a first frame does not wait for their code. */
  player?: Player;
  hotspots?: Hotspots;
  readonly lights: Lights;
  /** Outside an effect, call `invalidate` after replacing it. */
  look: Look = DEFAULT_LOOK;
  /** Behind the product on screen, where the look has no background of its own. Call `invalidate` after changing it. */
  backdrop?: string;
  model?: Model;
  /** Resolves a file name in a slice to a URL. The host sets it. */
  fileUrl: (file: string) => Promise<string> = async (file) => file;
  /** Takes the error of a frame that three.js could not draw, which is otherwise thrown. */
  onRenderError?: (error: unknown) => void;

  private readonly observers: (ResizeObserver | IntersectionObserver)[];
  private readonly disposal = new AbortController();
  /** Old models are disposed after the next frame, so that it can reuse their compiled shaders. */
  private readonly retired: Model[] = [];
  private size = { width: 1, height: 1 };
  private started = false;
  private onScreen = true;
  private request = 0;
  private onWall = false;
  private keepView = false;
  /** When the last frame was drawn, if it asked for another. */
  private movingSince?: number;

  constructor(private readonly surface: Surface = ownSurface()) {
    super();
    ({ renderer: this.renderer, canvas: this.canvas } = surface);
    this.canvas.tabIndex = 0;
    this.canvas.style.cssText = `display:block;${FILL};outline-offset:-2px`;
    this.view = new View(this.canvas, this.sourceToWorld);
    this.lights = new Lights(this.scene);
    this.scene.add(this.product, this.helpers);
    this.canvas.addEventListener('webglcontextrestored', () => this.reshape());
    this.view.addEventListener('change', () => this.invalidate());

    this.observers = [
      new ResizeObserver(() => this.refit()),
      new IntersectionObserver((entries) => {
        this.onScreen = entries.pop()!.isIntersecting;
        this.invalidate();
      }),
    ];
    for (const observer of this.observers) observer.observe(this.canvas);
    this.followZoom();
  }

  /** Whether the product hangs on a wall, which is behind it: at the least z of its bounds. */
  get wall(): boolean {
    return this.onWall;
  }

  set wall(wall: boolean) {
    if (wall === this.onWall) return;
    this.onWall = wall;
    if (this.model) this.fitView();
    this.dispatchEvent({ type: 'wall' });
    this.invalidate();
  }

  /**
   * Puts a model on the stage, or none. Nothing is drawn until `start`, so effects can be attached first.
   * The camera goes to the start view, unless `keepView`. `scale` is the view's.
   */
  show(model: Model | undefined, keepView = false, scale = 1): void {
    this.dispatchEvent({ type: 'leave' });
    this.player?.load(model);
    this.keepView = keepView;
    if (keepView) this.view.leave();
    this.view.scale = scale;
    if (this.model) this.retired.push(this.model);
    this.product.clear();
    this.model = model;
    this.started = false;
    if (!model) return this.disposeRetired();
    this.product.add(prepareModel(model).scene);
    this.reshape();
  }

  /** Swaps in the meshes and materials of a more detailed copy of the model. The pose and the camera are kept. */
  refine(finer: Model): void {
    exchangeDetail(this.model!, prepareModel(finer));
    this.retired.push(finer);
    this.dispatchEvent({ type: 'shape' });
  }

  /** Draws the first frame. */
  async start(): Promise<void> {
    const { model } = this;
    if (!this.lights.chosen) await this.lights.set(NEUTRAL_LIGHTING);
    applyLook(this.renderer, this.look);
    if (this.renderer.extensions.has('KHR_parallel_shader_compile'))
      await this.renderer.compileAsync(this.scene, this.view.camera);
    if (this.model !== model) return;
    this.started = true;
    if (this.keepView) this.view.arrive();
    this.fitCanvas();
    this.draw();
  }

  attach<T>(effect: Effect<T>): Updater<T> {
    const updater = effect(this);
    return {
      update: async (value) => {
        this.invalidate();
        await updater.update(value);
        this.invalidate();
      },
      dispose: () => {
        updater.dispose();
        this.invalidate();
      },
    };
  }

  /** Call it after moving, scaling or hiding any part of the product. */
  reshape(): void {
    const extent = (): Box3 => this.model?.bounds ?? measure(this.product, true);
    this.bounds.copy(this.player?.atRest(extent) ?? extent());
    this.fitView();
    this.dispatchEvent({ type: 'shape' });
    this.invalidate();
  }

  /** The product's surface under a pointer. */
  pick(clientX: number, clientY: number): Picked | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    this.scene.updateMatrixWorld();
    this.view.camera.updateMatrixWorld();
    return pickAt(
      this.product,
      this.view.camera,
      ((clientX - left) / width) * 2 - 1,
      1 - ((clientY - top) / height) * 2,
    );
  }

  /** The view from where the camera is, without helpers, as a PNG of the given size. */
  snapshot(width: number, height: number, { transparent = false, backdrop = this.backdrop } = {}): Promise<Blob> {
    const own = this.size;
    this.resize(width, height);
    this.helpers.visible = false;
    this.surface.paint(width, height, () => this.render(0, { ...onBackdrop(this.look, backdrop), transparent }));
    this.helpers.visible = true;
    // The pixels are taken at this call, so the canvas can go back to its own size at once.
    const picture = new Promise<Blob>((resolve, reject) =>
      this.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The picture could not be taken')))),
    );
    this.resize(own.width, own.height);
    this.draw();
    return picture;
  }

  invalidate(): void {
    if (this.started && this.onScreen) this.request ||= requestAnimationFrame(() => this.draw());
  }

  dispose(): void {
    this.show(undefined);
    cancelAnimationFrame(this.request);
    for (const observer of this.observers) observer.disconnect();
    this.disposal.abort();
    this.hotspots?.set([]);
    this.view.dispose();
    this.lights.dispose();
    this.surface.dispose();
    this.canvas.remove();
    this.overlay.remove();
  }

  private fitView(): void {
    this.view.fit(this.bounds, this.onWall);
    if (!this.started && !this.keepView) this.view.reset();
  }

  private draw(): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    if (!this.started) return;
    const now = performance.now();
    let seconds = Math.min(LONGEST_FRAME_SECONDS, (now - (this.movingSince ?? now)) / 1000);
    this.surface.paint(this.size.width, this.size.height, () => {
      this.render(seconds, onBackdrop(this.look, this.backdrop));
      seconds = 0;
    });
    this.disposeRetired();
    this.dispatchEvent({ type: 'drawn' });
    this.movingSince = this.request ? now : undefined;
  }

  private render(seconds: number, look: Look): void {
    this.view.step(seconds);
    this.player?.step(seconds);
    applyLook(this.renderer, look);
    this.dispatchEvent({ type: 'frame', seconds });
    try {
      this.renderer.render(this.scene, this.view.camera);
    } catch (error) {
      if (!this.onRenderError) throw error;
      this.onRenderError(error);
    }
  }

  private disposeRetired(): void {
    for (const model of this.retired.splice(0)) disposeModel(model);
  }

  private resize(width: number, height: number): void {
    this.size = { width, height };
    this.view.setAspect(width / height);
  }

  /** Zoom, or another screen, changes the pixels of a canvas whose size in the page stays. */
  private followZoom(): void {
    const onChange = (): void => {
      this.refit();
      this.followZoom();
    };
    const { signal } = this.disposal;
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', onChange, { once: true, signal });
  }

  /** It draws at once, since a resized canvas is blank until then. */
  private refit(): void {
    if (this.fitCanvas() && this.started) this.draw();
  }

  /** Returns whether the size changed. */
  private fitCanvas(): boolean {
    const { clientWidth, clientHeight } = this.canvas;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const width = Math.round(clientWidth * ratio);
    const height = Math.round(clientHeight * ratio);
    if (!width || !height || (width === this.size.width && height === this.size.height)) return false;
    this.resize(width, height);
    return true;
  }
}
