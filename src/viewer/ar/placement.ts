import { MathUtils, Matrix4, Plane, Quaternion, Vector3, type Box3, type Ray } from 'three';

const UP = new Vector3(0, 1, 0);
/** The minimum y component of a floor's normal. */
const FLOOR = 0.75;
const WALL = 0.25;
const SCALES = { min: 0.1, max: 10 };
/** A pinch that ends this near the true size snaps to it. */
const SNAP = 0.08;
const LONGEST_DRAG_METRES = 10;

/** Where the product stands or hangs in the room. */
export class Placement {
  private readonly point = new Vector3();
  private readonly surface = new Plane();
  private turn = 0;
  private pinched = 1;
  placed = false;

  constructor(
    private readonly bounds: Box3,
    private readonly options: { wall: boolean; scalable: boolean },
  ) {}

  get scale(): number {
    return Math.abs(this.pinched - 1) < SNAP ? 1 : this.pinched;
  }

  /** From the stage's space to the room's. */
  get matrix(): Matrix4 {
    const anchor = this.bounds.getCenter(new Vector3());
    if (this.options.wall) anchor.z = this.bounds.min.z;
    else anchor.y = this.bounds.min.y;
    return new Matrix4()
      .compose(this.point, new Quaternion().setFromAxisAngle(UP, this.turn), new Vector3().setScalar(this.scale))
      .multiply(new Matrix4().makeTranslation(anchor.negate()));
  }

  /** Accepts a hit test's pose if it is the right kind of surface. The pose's y axis is the surface's normal. */
  offer(pose: Matrix4, eye: Vector3): boolean {
    const normal = new Vector3().setFromMatrixColumn(pose, 1).normalize();
    if (this.options.wall ? Math.abs(normal.y) > WALL : normal.y < FLOOR) return false;
    this.point.setFromMatrixPosition(pose);
    const front = this.options.wall ? normal.setY(0).normalize() : eye.clone().sub(this.point);
    this.turn = Math.atan2(front.x, front.z);
    this.surface.setFromNormalAndCoplanarPoint(this.options.wall ? front : UP, this.point);
    return (this.placed = true);
  }

  /** Slides along its surface, as far as a finger's ray did. */
  drag(from: Ray, to: Ray): void {
    const [start, end] = [from, to].map((ray) => ray.intersectPlane(this.surface, new Vector3()));
    // Near the horizon, a pixel is many metres.
    if (start && end && [start, end].every((point) => point.distanceTo(to.origin) < LONGEST_DRAG_METRES))
      this.point.add(end.sub(start));
  }

  twist(radians: number, spread: number): void {
    if (!this.options.wall) this.turn += radians;
    if (this.options.scalable) this.pinched = MathUtils.clamp(this.pinched * spread, SCALES.min, SCALES.max);
  }
}
