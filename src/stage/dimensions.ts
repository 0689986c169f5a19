import { Box3, Vector3 } from 'three';
import type { Vector } from '../contracts/facts';
import { isFlat } from '../contracts/studio';
import { LAYER, onScreen, placeAt, styled } from './overlay';
import type { Stage } from './stage';

export type Units = 'metric' | 'imperial';

export interface DimensionsOptions {
  units: Units;
  locale?: string;
  /** The size that the shop states. Zero where it states none. */
  stated?: Vector;
  /** What a screen reader calls the width, the height and the depth. */
  names?: readonly [string, string, string];
}

const INCH = 0.0254;
/** From the product to its rulers, in radii. */
const GAP = 0.06;
/** The most that fringes add to a side: in metres, and as a share of it. */
const FRINGES = { length: 0.6, share: 0.5 };
/** In metres: how far a model may fall short of its stated size by rounding. */
const ROUNDING = 0.005;
const SVG = 'http://www.w3.org/2000/svg';
const LABEL =
  'position:absolute;translate:-50% -50%;padding:3px 8px;border-radius:11px;white-space:nowrap;background:#1e2433;color:#fff;font:600 12px/16px system-ui,sans-serif;box-shadow:0 0 0 1px #fff';

/** A length in the unit that a shop would state for a product whose longest side is `longest`. */
export function formatLength(metres: number, units: Units, locale?: string, longest = metres): string {
  const [unit, size, maximumFractionDigits] =
    units === 'imperial'
      ? ['inch', INCH, longest < 0.1 ? 2 : 1]
      : longest < 0.1
        ? ['millimeter', 0.001, 1]
        : longest < 10
          ? ['centimeter', 0.01, 1]
          : ['meter', 1, 2];
  return (metres / size).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits });
}

/** What the rulers measure. A rug is sold by its size without fringes, so a flat product's is the stated one, if it fits. */
export function ruledSize(size: Vector, [width, , depth]: Vector = size): Vector {
  const fits = (side: number, stated: number): boolean =>
    side > stated - ROUNDING && side - stated < Math.min(FRINGES.length, stated * FRINGES.share);
  return isFlat(size) && fits(size[0], width) && fits(size[2], depth) ? [width, size[1], depth] : size;
}

/** Rulers along the product's width, height and depth, on the edges that face the camera. */
export class Dimensions {
  private readonly element = styled('div', LAYER);
  private readonly path = document.createElementNS(SVG, 'path');
  private readonly ruled = new Box3();
  private readonly labels = [0, 1, 2].map(() => styled('span', LABEL));

  constructor(
    private readonly stage: Stage,
    private options: DimensionsOptions,
  ) {
    const picture = document.createElementNS(SVG, 'svg');
    picture.setAttribute('viewBox', '0 0 100 100');
    picture.setAttribute('preserveAspectRatio', 'none');
    picture.ariaHidden = 'true';
    picture.style.cssText = 'width:100%;height:100%;filter:drop-shadow(0 0 1px #fff) drop-shadow(0 0 1px #fff)';
    this.path.style.cssText = 'fill:none;stroke:#1e2433;stroke-width:1.5;vector-effect:non-scaling-stroke';
    picture.append(this.path);
    for (const label of this.labels) Object.assign(label, { part: 'dimension', role: 'img', dir: 'auto' });
    this.element.append(picture, ...this.labels);
    stage.overlay.prepend(this.element);
    stage.addEventListener('shape', this.write);
    stage.addEventListener('drawn', this.place);
    this.set(options);
  }

  set(options: DimensionsOptions): void {
    this.options = options;
    this.write();
    this.place();
  }

  dispose(): void {
    this.stage.removeEventListener('shape', this.write);
    this.stage.removeEventListener('drawn', this.place);
    this.element.remove();
  }

  private readonly write = (): void => {
    const { units, locale, names, stated } = this.options;
    const { bounds } = this.stage;
    const size = ruledSize(bounds.getSize(new Vector3()).toArray(), stated);
    this.ruled.setFromCenterAndSize(bounds.getCenter(new Vector3()), new Vector3(...size));
    this.labels.forEach((label, axis) => {
      label.textContent = formatLength(size[axis]!, units, locale, Math.max(...size));
      label.ariaLabel = `${names?.[axis] ?? ''} ${label.textContent}`.trim();
    });
  };

  private readonly place = (): void => {
    const { bounds, view } = this.stage;
    const { min, max } = bounds;
    const { ruled } = this;
    this.element.hidden = bounds.isEmpty();
    const towards = view.camera.position.clone().sub(view.sphere.center);
    const gap = view.sphere.radius * GAP;
    const signX = towards.x < -gap ? -1 : 1;
    const signZ = towards.z < -gap ? -1 : 1;
    const [nearX, farX] = signX > 0 ? [max.x, min.x] : [min.x, max.x];
    const [nearZ, farZ] = signZ > 0 ? [max.z, min.z] : [min.z, max.z];
    const outX = new Vector3(signX * gap, 0, 0);
    const outZ = new Vector3(0, 0, signZ * gap);
    // Each ruler is a point on the edge that it measures, and an outward direction. The height's edge is on the
    // silhouette.
    const rulers: [Vector3, Vector3][] = [
      [new Vector3(0, min.y, nearZ), outZ],
      Math.abs(towards.z) > Math.abs(towards.x)
        ? [new Vector3(farX, 0, nearZ), outX.clone().negate()]
        : [new Vector3(nearX, 0, farZ), outZ.clone().negate()],
      [new Vector3(nearX, min.y, 0), outX],
    ];
    const strokes = rulers.map(([edge, out], axis) => {
      const at = (along: number, gaps: number): [number, number] | undefined =>
        onScreen(edge.clone().setComponent(axis, along).addScaledVector(out, gaps), view.camera);
      const from = ruled.min.getComponent(axis);
      const to = ruled.max.getComponent(axis);
      const ends = [at(from, 1), at(to, 1), at(from, 0.5), at(from, 1.5), at(to, 0.5), at(to, 1.5)];
      const shown = ends.every(Boolean);
      placeAt(this.labels[axis]!, shown ? at((from + to) / 2, 1) : undefined);
      return shown ? ends.map((end, step) => `${step % 2 ? 'L' : 'M'}${end}`).join('') : '';
    });
    this.path.setAttribute('d', strokes.join(''));
  };
}
