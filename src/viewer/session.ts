import { findVariant, type ReleaseVariant } from '../contracts/release';
import type { Variant } from './api';
import { Ar } from './ar/ar';
import { isSaved, setSaved } from './collection';
import { Controls } from './controls/controls';
import { claimGestures } from './engine/gestures';
import { Presenter } from './engine/presenter';
import { SceneApi } from './engine/scene-api';
import { reportUse } from './halves';
import type { Host } from './host';
import { Outside, type EffectSupport } from './outside/outside';
import { variantAskedBy } from './variant';

const describe = ({ index, name = '', sku = '', size }: ReleaseVariant): Variant => ({
  index,
  name,
  sku,
  size: [...size],
});

/** One release in one element. All but the 3D view works without WebGL too. */
export class Session {
  /** The variant on screen, which AR opens. */
  variant: ReleaseVariant;
  /** The variant that is on screen or loading. */
  wanted: ReleaseVariant;
  /** Set once the first 3D frame is drawn. */
  scene?: SceneApi;
  /** Whether the first frame has been drawn, or has failed. */
  settled = false;
  readonly ar: Ar;
  readonly controls: Controls;
  private readonly outside: Outside;
  private readonly presenter?: Presenter;
  private showing: Promise<void>;

  constructor(
    readonly host: Host,
    effects?: EffectSupport,
  ) {
    this.variant = this.wanted = this.named()!;
    this.ar = new Ar(this);
    this.controls = new Controls(this);
    this.outside = new Outside(this, effects);
    claimGestures(host);
    try {
      this.presenter = new Presenter(host);
    } catch (error) {
      host.fail('no-webgl', error);
    }
    this.showing = this.show(this.variant);
    this.showing.catch(() => undefined);
  }

  get loaded(): boolean {
    return this.scene !== undefined;
  }

  get canDraw(): boolean {
    return this.presenter !== undefined;
  }

  get variants(): Variant[] {
    return this.host.release.variants.map(describe);
  }

  get currentVariant(): Variant {
    return describe(this.variant);
  }

  get saved(): boolean {
    return isSaved(this.item);
  }

  async whenDrawn(): Promise<SceneApi> {
    // If another variant is selected meanwhile, wait for that one.
    for (let awaited; !this.scene && awaited !== this.showing;) await (awaited = this.showing);
    if (!this.scene) throw new Error('The 3D view is not available');
    return this.scene;
  }

  async select(wanted: string | number): Promise<void> {
    const variant = findVariant(this.host.release, wanted);
    if (!variant) throw new Error(`There is no variant "${wanted}"`);
    if (variant !== this.wanted) this.showing = this.show(variant);
    if (this.named() !== variant) this.host.element.setAttribute('variant', String(variant.index));
    await this.showing;
  }

  followAttribute(): void {
    const variant = this.named();
    // Starting again takes this variant off the screen, and says that the other has no 3D view.
    if (!variant) this.host.restart();
    // A failure is reported by the `error` event.
    else if (variant !== this.wanted) (this.showing = this.show(variant)).catch(() => undefined);
  }

  save(saved: boolean): void {
    if (saved === this.saved) return;
    setSaved(this.item, saved);
    if (saved) reportUse(this.host, 'collection', this.variant.index);
    this.update();
    this.host.emit('collection', { model: this.host.release.modelId, variant: this.currentVariant, saved });
  }

  /** Syncs the view and the controls with the attributes and the state. */
  update(): void {
    this.presenter?.update();
    this.ar.update();
    this.controls.update();
  }

  private get item(): string {
    return `${this.host.release.modelId}/${this.variant.index}`;
  }

  private named(): ReleaseVariant | undefined {
    return variantAskedBy(this.host.element, this.host.release);
  }

  /** Resolves when the variant is on screen, or another has taken its place. Full quality follows. */
  private async show(variant: ReleaseVariant): Promise<void> {
    const { presenter, host } = this;
    this.wanted = variant;
    if (!presenter) return this.commit(variant);
    host.frame.say(undefined);
    host.frame.busy = true;
    this.update();
    try {
      if (!(await presenter.show(variant))) return;
    } catch (error) {
      if (host.signal.aborted || this.wanted !== variant) return;
      host.fail('failed', error);
      // Without a 3D view, keep the selection, so that AR still opens it.
      this.commit((this.wanted = this.scene ? this.variant : variant));
      throw error;
    }
    const first = !this.scene;
    this.scene ??= new SceneApi(presenter.stage, host);
    host.frame.ready = !presenter.gpu.lost;
    this.commit(variant);
    if (first) {
      host.emit('load', null);
      reportUse(host, 'view', variant.index);
    }
    if (this.wanted === variant) void this.refine(presenter, variant);
  }

  private async refine(presenter: Presenter, variant: ReleaseVariant): Promise<void> {
    const { host } = this;
    try {
      if (!(await presenter.refine(variant)) || this.wanted !== variant) return;
      host.frame.busy = false;
      host.emit('complete', null);
    } catch (error) {
      if (!host.signal.aborted && this.wanted === variant) host.fail('incomplete', error);
    }
  }

  private commit(variant: ReleaseVariant): void {
    const { frame, release, files } = this.host;
    const changed = variant !== this.variant;
    this.variant = variant;
    this.settled = true;
    frame.show({ release, variant, files });
    this.update();
    this.outside.follow();
    if (changed) this.host.emit('variantchange', this.currentVariant);
  }
}
