import {
  LinearMipmapLinearFilter,
  Mesh,
  OrthographicCamera,
  PlaneGeometry,
  Vector3,
  WebGLRenderTarget,
  type Bone,
  type Box3,
  Color,
  type Material,
  type MeshDepthMaterial,
  type Vector2,
  type WebGLRenderer,
} from 'three';
import { SHADOW_SPREAD, WALL_DROP } from '../contracts/studio';
import { measure, meshesOf } from './model';
import { blurMaterial, cutOutOf, floorMaterial, nearnessMaterial } from './shadow-materials';
import type { Stage } from './stage';

const MAP_SIDE = 1024;
const BLUR_SIDE = 512;
/** The blur's step at full softness, as a share of the square. */
const WIDEST_STEP = 0.017;
const CAUSES = ['shape', 'pose', 'wall'] as const;

const target = (side: number, depthBuffer: boolean): WebGLRenderTarget =>
  new WebGLRenderTarget(side, side, { depthBuffer, generateMipmaps: true, minFilter: LinearMipmapLinearFilter });

/** Intermediate render targets, shared by all stages of one renderer. */
const scratches = new WeakMap<WebGLRenderer, { sharp: WebGLRenderTarget; halfBlurred: WebGLRenderTarget }>();

/**
 * A soft shadow on the floor or wall, made by rendering the product from there and blurring it. It is redrawn only when
 * its inputs change.
 */
export class ContactShadow {
  private readonly fromBehind = new OrthographicCamera();
  private readonly flat = new OrthographicCamera(-0.5, 0.5, 0.5, -0.5, -1, 1);
  private readonly blurred = new WebGLRenderTarget(BLUR_SIDE, BLUR_SIDE, { depthBuffer: false });
  private readonly square = new PlaneGeometry();
  private readonly blur = new Mesh(this.square, blurMaterial());
  private readonly floor = new Mesh(this.square, floorMaterial(this.blurred.texture));
  private nearness = new Map<string, MeshDepthMaterial>();
  private softness = 1;
  private stale = true;

  constructor(private readonly stage: Stage) {
    Object.assign(this.floor, { name: 'shadow', renderOrder: -1 });
    stage.scene.add(this.floor);
    for (const cause of CAUSES) stage.addEventListener(cause, this.onChange);
    stage.addEventListener('frame', this.onFrame);
  }

  set(softness: number, opacity: number): void {
    this.stale ||= softness !== this.softness;
    this.softness = softness;
    this.floor.material.uniforms.opacity!.value = opacity;
    this.floor.visible = opacity > 0;
  }

  dispose(): void {
    for (const cause of CAUSES) this.stage.removeEventListener(cause, this.onChange);
    this.stage.removeEventListener('frame', this.onFrame);
    this.floor.removeFromParent();
    // If another stage still needs a target, it is recreated on its next use.
    const scratch = Object.values(scratches.get(this.stage.renderer) ?? {});
    for (const part of [
      ...scratch,
      ...this.nearness.values(),
      this.blurred,
      this.square,
      this.blur.material,
      this.floor.material,
    ])
      part.dispose();
  }

  private readonly onChange = (): void => {
    this.stale = true;
  };

  private readonly onFrame = (): void => {
    const { renderer, bounds } = this.stage;
    if (!this.stale || !this.floor.visible || bounds.isEmpty()) return;
    this.stale = false;
    if (!scratches.has(renderer))
      scratches.set(renderer, { sharp: target(MAP_SIDE, true), halfBlurred: target(BLUR_SIDE, false) });
    const { sharp, halfBlurred } = scratches.get(renderer)!;
    const screen = renderer.getRenderTarget();
    const clearAlpha = renderer.getClearAlpha();
    const clearColour = renderer.getClearColor(new Color());
    const step = (0.0008 + this.softness * WIDEST_STEP) * this.aim();
    // Half the resolution is enough when the finest blur step is two texels or more.
    const share = (step / 4) * BLUR_SIDE >= 2 ? 0.5 : 1;
    sharp.setSize(MAP_SIDE * share, MAP_SIDE * share);
    for (const picture of [halfBlurred, this.blurred]) picture.setSize(BLUR_SIDE * share, BLUR_SIDE * share);
    renderer.setClearColor(0x000000, 1);
    renderer.setRenderTarget(sharp);
    this.drawNearness();
    const { map, stride } = this.blur.material.uniforms;
    for (const [from, to, x, y] of [
      [sharp, halfBlurred, step, 0],
      [halfBlurred, this.blurred, 0, step],
    ] as const) {
      map!.value = from.texture;
      (stride!.value as Vector2).set(x, y);
      renderer.setRenderTarget(to);
      renderer.render(this.blur, this.flat);
    }
    renderer.setRenderTarget(screen);
    renderer.setClearColor(clearColour, clearAlpha);
  };

  /** The bounds of the product at rest and in its animated poses so far. */
  private reach(): Box3 {
    const { bounds, product, player } = this.stage;
    if (!player || player.index === null) return bounds;
    const box = measure(product, false).union(bounds);
    product.traverse((object) => (object as Bone).isBone && box.expandByPoint(object.getWorldPosition(new Vector3())));
    return box;
  }

  /** Lays the shadow's square under or behind the product. Returns the share of it that the product at rest needs. */
  private aim(): number {
    const { bounds, wall } = this.stage;
    const [normal, across] = wall ? (['z', 'y'] as const) : (['y', 'z'] as const);
    const reach = this.reach();
    const [restHalf, half] = [bounds, reach].map((box) => {
      const size = box.getSize(new Vector3());
      return (Math.max(size.x, size[across]) * SHADOW_SPREAD) / 2;
    }) as [number, number];
    const { floor, fromBehind } = this;
    // Offset slightly, so that neither the camera nor the floor clips a face that lies flat on it.
    reach.getCenter(floor.position)[normal] = bounds.min[normal] - restHalf / 500;
    floor.scale.setScalar(half * 2);
    floor.rotation.x = wall ? 0 : -Math.PI / 2;
    fromBehind.rotation.x = floor.rotation.x + Math.PI;
    fromBehind.position.copy(floor.position);
    if (wall) floor.position.y -= restHalf * 2 * WALL_DROP;
    const far = Math.max(bounds.max[normal] - bounds.min[normal], restHalf / 3);
    Object.assign(fromBehind, {
      left: -half,
      right: half,
      top: half,
      bottom: -half,
      near: 0,
      far,
    }).updateProjectionMatrix();
    return restHalf / half;
  }

  private drawNearness(): void {
    const { renderer, product } = this.stage;
    const before = this.nearness;
    const now = (this.nearness = new Map<string, MeshDepthMaterial>());
    const own = meshesOf(product).map((mesh) => [mesh, mesh.material as Material] as const);
    for (const [mesh, material] of own) {
      const cutOut = cutOutOf(material);
      const key = `${cutOut.alphaTest} ${cutOut.map?.id}`;
      mesh.material = now.set(key, now.get(key) ?? before.get(key) ?? nearnessMaterial(cutOut)).get(key)!;
    }
    renderer.render(product, this.fromBehind);
    for (const [mesh, material] of own) mesh.material = material;
    for (const [key, material] of before) if (!now.has(key)) material.dispose();
  }
}
