import { Vector3 } from 'three';
import { ContactShadow, DEFAULT_VIEW, parseModel, Stage } from '../../stage';

/** A longer lens than the viewer's, so that a flat product fills the picture with little distortion. */
const VIEW = { ...DEFAULT_VIEW, fov: 30 };
/** In metres. The camera stays while the product keeps its size. */
const SAME_SIZE = 0.05;

export class PreviewStage {
  private readonly stage = new Stage();
  private readonly shadow = new ContactShadow(this.stage);
  private latest = 0;

  constructor(host: HTMLElement) {
    this.shadow.set(1, 0.2);
    this.stage.view.set(VIEW);
    host.append(Object.assign(this.stage.canvas, { role: 'img' }));
  }

  /** Takes a GLB in Base64. */
  async show(glb: string, wall: boolean, label: string): Promise<void> {
    const { stage } = this;
    const request = ++this.latest;
    Object.assign(stage.canvas, { ariaLabel: label, ariaBusy: 'true' });
    const model = await parseModel(Uint8Array.from(atob(glb), (byte) => byte.charCodeAt(0)).buffer);
    if (request !== this.latest) return;
    const before = stage.model && stage.bounds.getSize(new Vector3());
    const hasMoved = stage.wall !== wall;
    stage.wall = wall;
    stage.show(model, true);
    if (!before || hasMoved || before.distanceTo(stage.bounds.getSize(new Vector3())) > SAME_SIZE) stage.view.reset();
    await stage.start();
    if (request === this.latest) stage.canvas.ariaBusy = 'false';
  }

  dispose(): void {
    this.latest++;
    this.shadow.dispose();
    this.stage.dispose();
  }
}
