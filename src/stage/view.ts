import { EventDispatcher, MathUtils, PerspectiveCamera, Sphere, Spherical, Vector3, type Box3 } from 'three';
import { OrbitControls } from 'three-stdlib';

export interface ViewSettings {
  fov: number;
  /** Where the camera starts. Without it, the product is framed from a three-quarter view. */
  start?: Vector3;
  /** In metres. Zero leaves it to the product's size. */
  minDistance: number;
  lockHorizontal: boolean;
  lockVertical: boolean;
}

export const DEFAULT_VIEW: ViewSettings = { fov: 60, minDistance: 0, lockHorizontal: false, lockVertical: false };

const MARGIN = 1.12;
/** In radii of the product, and in framed distances. */
const NEAREST = 0.4;
const FURTHEST = 3;
/** Lower than this share of its width, a product is seen from higher up. Posters follow the same rule. */
const FLAT = 0.15;
const ARROW_STEP = MathUtils.degToRad(15);
const ARROWS: Record<string, [turn: number, tilt: number, zoom: number]> = {
  ArrowLeft: [-1, 0, 1],
  ArrowRight: [1, 0, 1],
  ArrowUp: [0, -1, 1],
  ArrowDown: [0, 1, 1],
  '+': [0, 0, 0.85],
  '=': [0, 0, 0.85],
  '-': [0, 0, 1 / 0.85],
};

/** The camera, and the orbit around the product by pointer or keys. It fires `rest` when a move is over. */
export class View extends EventDispatcher<{ rest: object }> {
  readonly camera = new PerspectiveCamera();
  readonly controls: OrbitControls;
  private readonly sphere = new Sphere(new Vector3(), 1);
  private readonly threeQuarter = new Vector3(0, 0, 1);
  private settings = DEFAULT_VIEW;

  constructor(canvas: HTMLCanvasElement) {
    super();
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener('end', () => this.dispatchEvent({ type: 'rest' }));
    this.controls.enableDamping = !matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.controls.dampingFactor = 0.2;
    canvas.addEventListener('keydown', (event) => this.onKey(event));
  }

  /** From the camera to what it orbits, in metres. */
  get distance(): number {
    return this.camera.position.distanceTo(this.controls.target);
  }

  /** Takes the product's new extent and goes to the start. */
  frame(bounds: Box3): void {
    bounds.getBoundingSphere(this.sphere);
    const { x, y, z } = bounds.getSize(new Vector3());
    this.threeQuarter.set(0.5, y < Math.min(x, z) * FLAT ? 1 : 0.28, 0.87);
    this.reset();
  }

  set(settings: ViewSettings): void {
    const before = this.settings;
    this.settings = settings;
    const moved =
      before.start && settings.start ? !before.start.equals(settings.start) : before.start !== settings.start;
    if (moved) return this.reset();
    this.place(before.fov === settings.fov ? this.orbit() : { ...this.orbit(), radius: this.startOrbit().radius });
  }

  /** Keeps the product as well framed as it was. */
  setAspect(aspect: number): void {
    const zoom = this.distance / this.framedDistance();
    this.camera.aspect = aspect;
    this.place({ ...this.orbit(), radius: zoom * this.framedDistance() });
  }

  reset(): void {
    this.controls.target.copy(this.sphere.center);
    this.place(this.startOrbit());
  }

  /** The camera's position as a start view: where it would be on a screen at least as wide as it is high. */
  asStart(): Vector3 {
    const offset = this.camera.position.clone().sub(this.controls.target);
    return offset.multiplyScalar(this.framedDistance(1) / this.framedDistance()).add(this.sphere.center);
  }

  /** Moves on by inertia, and keeps the depth range tight around the product. */
  step(): void {
    this.controls.update();
    const distance = this.camera.position.distanceTo(this.sphere.center);
    this.camera.far = distance + this.sphere.radius * 20;
    this.camera.near = Math.max(this.sphere.radius / 200, (distance - this.sphere.radius * 3) / 2);
    this.camera.updateProjectionMatrix();
  }

  private framedDistance(aspect = this.camera.aspect): number {
    const halfAngle = Math.atan(Math.tan(MathUtils.degToRad(this.settings.fov / 2)) * Math.min(1, aspect));
    return (this.sphere.radius * MARGIN) / Math.sin(halfAngle);
  }

  private orbit(): Pick<Spherical, 'radius' | 'phi' | 'theta'> {
    const { radius, phi, theta } = new Spherical().setFromVector3(
      this.camera.position.clone().sub(this.controls.target),
    );
    return { radius, phi, theta };
  }

  private startOrbit(): Spherical {
    // Bounded, so that a start from before a change of unit still shows the product.
    const chosen = this.settings.start
      ?.clone()
      .sub(this.sphere.center)
      .divideScalar(this.framedDistance(1))
      .clampLength(0, FURTHEST);
    return new Spherical().setFromVector3(
      (chosen?.length() ? chosen : this.threeQuarter.clone().normalize()).multiplyScalar(this.framedDistance()),
    );
  }

  private place({ radius, phi, theta }: Pick<Spherical, 'radius' | 'phi' | 'theta'>): void {
    const { fov, minDistance, lockHorizontal, lockVertical } = this.settings;
    const { controls } = this;
    const start = this.startOrbit();
    controls.maxDistance = this.framedDistance() * FURTHEST;
    controls.minDistance = Math.min(controls.maxDistance, minDistance || this.sphere.radius * NEAREST);
    [controls.minAzimuthAngle, controls.maxAzimuthAngle] = lockHorizontal
      ? [start.theta, start.theta]
      : [-Infinity, Infinity];
    [controls.minPolarAngle, controls.maxPolarAngle] = lockVertical ? [start.phi, start.phi] : [0, Math.PI];
    this.camera.fov = fov;
    this.camera.position.setFromSpherical(new Spherical(radius, phi, theta).makeSafe()).add(controls.target);
    // Without damping for once, so that what is left of a flick does not carry the camera on.
    const damping = controls.enableDamping;
    controls.enableDamping = false;
    const position = this.camera.position.clone();
    controls.update();
    this.camera.position.copy(position);
    controls.update();
    controls.enableDamping = damping;
    this.dispatchEvent({ type: 'rest' });
  }

  private onKey(event: KeyboardEvent): void {
    const move = ARROWS[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { radius, phi, theta } = this.orbit();
    this.place({ radius: radius * move[2], phi: phi + move[1] * ARROW_STEP, theta: theta + move[0] * ARROW_STEP });
  }
}
