import {
  EventDispatcher,
  MathUtils,
  PerspectiveCamera,
  Sphere,
  Spherical,
  Vector3,
  type Box3,
  type Matrix4,
} from 'three';
import { OrbitControls } from 'three-stdlib';
import { DEFAULT_FOV, defaultDirection, FRAME_MARGIN, FURTHEST, NEAREST } from '../contracts/studio';
import { afterKey, between, NAMED_VIEWS, type Orbit, type ViewName } from './orbit';

export interface ViewSettings {
  fov: number;
  /** Where the camera starts, in the upload's space. Without it, the product is framed from the default direction. */
  start?: Vector3;
  /** What it looks at then, in the upload's space. Without it, the product's centre. */
  target?: Vector3;
  /** In the upload's metres. With zero, the limit follows from the product's size. */
  minDistance: number;
  lockHorizontal: boolean;
  lockVertical: boolean;
  /** Degrees a second that the view turns by itself. */
  autoRotate: number;
}

export const DEFAULT_VIEW: ViewSettings = {
  fov: DEFAULT_FOV,
  minDistance: 0,
  lockHorizontal: false,
  lockVertical: false,
  autoRotate: 0,
};

/** What stands around the product, and is framed in its place. */
export interface Scenery {
  sphere: Sphere;
  fov: number;
  /** The view of all of it, in a picture of this shape. */
  frame(aspect: number): Orbit;
}

/** A view of one variant, to be carried over to another. */
interface Bookmark {
  orbit: Orbit;
  sphere: Sphere;
  framed: Sphere;
  scale: number;
}

/** The view is framed again when the product grows or shrinks by more than this factor. */
const REFRAME_FACTOR = 1.6;
const FLIGHT_SECONDS = 0.5;
const TURN_AGAIN_MS = 3000;
/** In radii of the product: a smaller pan counts as none. */
const LEAST_PAN = 1e-3;

const isSame = (a?: Vector3, b?: Vector3): boolean => (a && b ? a.equals(b) : a === b);

const halfHeight = (fov: number): number => Math.tan(MathUtils.degToRad(fov / 2));

export const prefersStill = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/**
 * The camera, and the orbit around the product by pointer or keys. It fires `change` when it needs a frame, and
 * `rest` when a move is over.
 */
export class View extends EventDispatcher<{ change: object; rest: object }> {
  readonly controls: OrbitControls;
  /** The product's bounding sphere. */
  readonly sphere = new Sphere(new Vector3(), 1);
  settings = DEFAULT_VIEW;
  /** How large the product starts, as a share of its own framing. Set it after `leave`. */
  scale = 1;
  private readonly orbiting = new PerspectiveCamera();
  /** Shows what `orbiting` looks at in the same size, through another lens and so from another distance. */
  private readonly refocused = new PerspectiveCamera();
  private lens = 1;
  private surrounded?: { scenery: Scenery; before: Bookmark };
  private readonly framed = new Sphere();
  private readonly direction = new Vector3(0, 0, 1);
  private flight?: { from: Orbit; to: Orbit; share: number };
  private refit = false;
  private leaving?: Bookmark;
  private held = false;
  /** Non-zero while the user is moving the camera, and for a while afterwards. */
  private waiting = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly sourceToWorld: Matrix4,
  ) {
    super();
    const controls = (this.controls = new OrbitControls(this.orbiting, canvas));
    controls.addEventListener('change', () => this.dispatchEvent({ type: 'change' }));
    controls.addEventListener('start', () => this.interrupt(false));
    controls.addEventListener('end', () => {
      this.interrupt();
      this.dispatchEvent({ type: 'rest' });
    });
    controls.enableDamping = !prefersStill();
    controls.dampingFactor = 0.2;
    canvas.addEventListener('keydown', (event) => {
      const orbit = afterKey(this.orbit, event);
      if (!orbit) return;
      event.preventDefault();
      this.interrupt();
      this.jumpTo(orbit);
    });
  }

  /** The camera that draws. */
  get camera(): PerspectiveCamera {
    return this.lens === 1 ? this.orbiting : this.refocused;
  }

  /** From the camera to what it orbits, in metres. */
  get distance(): number {
    return this.orbiting.position.distanceTo(this.controls.target);
  }

  get orbit(): Orbit {
    const target = this.controls.target.clone();
    return { target, ...new Spherical().setFromVector3(this.orbiting.position.clone().sub(target)) };
  }

  get flying(): boolean {
    return this.flight !== undefined;
  }

  get startOrbit(): Orbit {
    if (this.surrounded)
      return { ...this.surrounded.scenery.frame(this.orbiting.aspect), radius: this.framedDistance() };
    const target = this.settings.target?.clone().applyMatrix4(this.sourceToWorld) ?? this.sphere.center.clone();
    // Clamped, so that a start view that was saved before a change of unit still shows the product.
    const chosen = this.settings.start
      ?.clone()
      .applyMatrix4(this.sourceToWorld)
      .sub(target)
      .divideScalar(this.framedDistance(1))
      .clampLength(0, FURTHEST);
    const offset = (chosen?.length() ? chosen : this.direction.clone().normalize()).multiplyScalar(
      this.framedDistance(),
    );
    const radius = Math.max(offset.length(), this.nearest) / this.scale;
    return { target, ...new Spherical().setFromVector3(offset), radius };
  }

  /** Updates the product's bounds. The camera only moves if the product would be out of view. */
  fit(bounds: Box3, wall: boolean): void {
    if (bounds.isEmpty()) return;
    bounds.getBoundingSphere(this.sphere);
    this.direction.set(...defaultDirection(bounds.getSize(new Vector3()).toArray(), wall));
    this.refit = true;
    this.follow();
  }

  /** Call it before another variant takes the product's place, and `arrive` once that is set up. */
  leave(): void {
    this.leaving = this.surrounded ? undefined : this.bookmark();
  }

  arrive(): void {
    const { leaving } = this;
    this.leaving = undefined;
    if (leaving && !leaving.sphere.equals(this.sphere)) this.jumpTo(this.carryOver(leaving));
  }

  /** Flies to frame a scenery, which holds the camera still from variant to variant. Without one, it flies back. */
  surround(scenery?: Scenery): void {
    const before = this.surrounded?.before ?? this.bookmark();
    this.surrounded = scenery && { scenery, before };
    this.flyTo(scenery ? this.startOrbit : this.carryOver(before));
  }

  set(settings: ViewSettings): void {
    const before = this.settings;
    const framed = this.framedDistance();
    this.settings = settings;
    const moved = !isSame(before.start, settings.start) || !isSame(before.target, settings.target);
    if (moved && !this.surrounded) this.reset();
    else this.jumpTo({ radius: (this.distance * this.framedDistance()) / framed });
  }

  /** Keeps the product as well framed as it was. */
  setAspect(aspect: number): void {
    const zoom = this.distance / this.framedDistance();
    this.orbiting.aspect = aspect;
    this.place({ ...this.orbit, radius: zoom * this.framedDistance() });
    this.dispatchEvent({ type: 'rest' });
  }

  /** Pauses or resumes auto-rotation. */
  hold(held: boolean): void {
    this.held = held;
    this.dispatchEvent({ type: 'change' });
  }

  reset(): void {
    this.leaving = undefined;
    this.framed.copy(this.sphere);
    this.jumpTo(this.startOrbit);
  }

  /** Respects the rotation locks and the zoom limit. Fields that `orbit` omits are unchanged. */
  jumpTo(orbit: Partial<Orbit>): void {
    this.flight = undefined;
    this.place({ ...this.orbit, ...orbit });
    this.dispatchEvent({ type: 'rest' });
  }

  flyTo(orbit: Partial<Orbit>): void {
    this.interrupt();
    if (prefersStill()) return this.jumpTo(orbit);
    this.flight = { from: this.orbit, to: { ...this.orbit, ...orbit }, share: 0 };
    this.dispatchEvent({ type: 'change' });
  }

  /** Ends a flight at once, at its goal. */
  land(): void {
    if (this.flight) this.jumpTo(this.flight.to);
  }

  flyToNamed(name: ViewName): void {
    this.flyTo({ target: this.sphere.center.clone(), radius: this.framedDistance(), ...NAMED_VIEWS[name] });
  }

  flyToBox(box: Box3): void {
    const { center, radius } = box.getBoundingSphere(new Sphere());
    this.flyTo({ target: center, radius: (this.framedDistance() * radius) / this.sphere.radius });
  }

  /** The present view as a start view: as on a screen at least as wide as it is high. */
  asStart(): { start: Vector3; target?: Vector3 } {
    const { orbiting: camera, controls, sphere } = this;
    const toSource = this.sourceToWorld.clone().invert();
    const panned = controls.target.distanceTo(sphere.center) > sphere.radius * LEAST_PAN;
    const offset = camera.position.clone().sub(controls.target);
    const start = offset.multiplyScalar(this.framedDistance(1) / this.framedDistance()).add(controls.target);
    return {
      start: start.applyMatrix4(toSource),
      target: panned ? controls.target.clone().applyMatrix4(toSource) : undefined,
    };
  }

  /** Advances a flight, auto-rotation or inertia, and keeps the depth range tight around the product. */
  step(seconds: number): void {
    const { flight, settings, controls } = this;
    this.follow();
    if (flight && flight === this.flight) {
      flight.share += seconds / FLIGHT_SECONDS;
      if (flight.share < 1) this.place(between(flight.from, flight.to, flight.share));
      else this.jumpTo(flight.to);
    } else if (
      settings.autoRotate &&
      !settings.lockHorizontal &&
      !this.held &&
      !this.waiting &&
      controls.enabled &&
      !prefersStill()
    ) {
      const { orbit } = this;
      this.place({ ...orbit, theta: orbit.theta - MathUtils.degToRad(settings.autoRotate) * seconds });
    } else controls.update();
    this.refocus();
    const { camera } = this;
    const { sphere } = this.surrounded?.scenery ?? this;
    const distance = camera.position.distanceTo(sphere.center);
    camera.far = distance + sphere.radius * 20;
    camera.near = Math.max(sphere.radius / 200, (distance - sphere.radius * 3) / 2);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** The distance at which the whole product, or its scenery, just fits the picture. */
  framedDistance(aspect = this.orbiting.aspect): number {
    const { scenery } = this.surrounded ?? {};
    if (scenery) return scenery.frame(aspect).radius / this.lensFor(scenery);
    const halfAngle = Math.atan(halfHeight(this.settings.fov) * Math.min(1, aspect));
    return (this.sphere.radius * FRAME_MARGIN) / Math.sin(halfAngle);
  }

  dispose(): void {
    clearTimeout(this.waiting);
    this.controls.dispose();
  }

  /** The zoom limit, in metres. */
  private get nearest(): number {
    const chosen = this.settings.minDistance * Math.cbrt(Math.abs(this.sourceToWorld.determinant()));
    return Math.min(this.framedDistance() * FURTHEST, chosen || this.sphere.radius * NEAREST);
  }

  private bookmark(): Bookmark {
    const { orbit, flight, sphere, framed, scale } = this;
    return { orbit: flight?.to ?? orbit, sphere: sphere.clone(), framed: framed.clone(), scale };
  }

  /**
   * Keeps the angle. Variants with a `scale` keep that. Otherwise it backs off for a larger product, and a somewhat
   * smaller one stays smaller, so that sizes compare.
   */
  private carryOver(from: Bookmark): Orbit {
    const { sphere, scale } = this;
    const isScaled = scale < 1 || from.scale < 1;
    const growth = sphere.radius / (isScaled ? from.sphere : from.framed).radius;
    const factor = isScaled || growth > 1 || growth < 1 / REFRAME_FACTOR ? growth : 1;
    this.framed.set(sphere.center, (sphere.radius * factor) / growth);
    const target = from.orbit.target.clone().sub(from.sphere.center).multiplyScalar(factor).add(sphere.center);
    return { ...from.orbit, target, radius: (from.orbit.radius * factor * from.scale) / scale };
  }

  private lensFor({ fov }: Scenery): number {
    return halfHeight(this.settings.fov) / halfHeight(fov);
  }

  /**
   * A scaled product starts in the perspective of its own framing, as its poster has it, so that the first frame is the
   * poster made smaller. The lens is back to normal when the product fills the picture.
   */
  private refocus(): void {
    const { orbiting, refocused, scale, surrounded } = this;
    if (surrounded) this.lens = this.lensFor(surrounded.scenery);
    else this.lens = scale < 1 ? MathUtils.clamp((this.startOrbit.radius * scale) / this.distance, scale, 1) : 1;
    if (this.lens === 1) return;
    Object.assign(refocused, { fov: orbiting.fov, aspect: orbiting.aspect, zoom: this.lens });
    refocused.position.lerpVectors(this.controls.target, orbiting.position, this.lens);
    refocused.quaternion.copy(orbiting.quaternion);
  }

  /** Does nothing while the controls are disabled, so that the camera stays still during a gizmo's drag. */
  private follow(): void {
    const { sphere, framed } = this;
    if (!this.refit || !this.controls.enabled || this.surrounded) return;
    this.refit = false;
    const growth = sphere.radius / framed.radius;
    if (
      growth < REFRAME_FACTOR &&
      growth > 1 / REFRAME_FACTOR &&
      sphere.center.distanceTo(framed.center) < framed.radius
    )
      return this.place(this.orbit);
    framed.copy(sphere);
    const { target, radius } = this.startOrbit;
    this.jumpTo({ target, radius });
  }

  private interrupt(brief = true): void {
    this.flight = undefined;
    clearTimeout(this.waiting);
    const turnAgain = (): void => {
      this.waiting = 0;
      if (this.settings.autoRotate) this.dispatchEvent({ type: 'change' });
    };
    this.waiting = brief ? window.setTimeout(turnAgain, TURN_AGAIN_MS) : -1;
  }

  private place({ target, radius, phi, theta }: Orbit): void {
    const { fov, lockHorizontal, lockVertical } = this.settings;
    const { controls, orbiting: camera, startOrbit: start, surrounded, flight } = this;
    // Update once without damping, so that leftover inertia does not move the camera.
    const damping = controls.enableDamping;
    controls.enableDamping = false;
    controls.update();
    // A flight may start further away, as it does back from a scenery.
    controls.maxDistance = Math.max((this.framedDistance() * FURTHEST) / this.scale, flight ? radius : 0);
    controls.minDistance = this.nearest;
    [controls.minAzimuthAngle, controls.maxAzimuthAngle] = lockHorizontal
      ? [start.theta, start.theta]
      : [-Infinity, Infinity];
    [controls.minPolarAngle, controls.maxPolarAngle] = lockVertical
      ? [start.phi, start.phi]
      : [0, surrounded ? Math.PI / 2 : Math.PI];
    camera.fov = fov;
    camera.position.setFromSpherical(new Spherical(radius, phi, theta).makeSafe()).add(controls.target.copy(target));
    controls.update();
    controls.enableDamping = damping;
    this.dispatchEvent({ type: 'change' });
  }
}
