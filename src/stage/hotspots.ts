import { EventDispatcher, Spherical, Vector3 } from 'three';
import { anchorNear, type Anchor } from './anchor';
import { visibleMeshes } from './model';
import { LAYER, onScreen, placeAt, styled } from './overlay';
import { Sight } from './sight';
import type { Stage } from './stage';

/** An annotation. Its point is in the upload's space. */
export interface Hotspot {
  uuid: string;
  title: string;
  desc: string;
  x: number;
  y: number;
  z: number;
  /** The direction from which it is best seen. Without one, it is seen from outside the product's centre. */
  facing?: [number, number, number];
}

interface Pin {
  button: HTMLButtonElement;
  sight: Sight;
}

const IN_SIGHT = '0.8';
const BEHIND = '0.2';
/** In radii of the product: how far a point may lie under the surface, as it does on a simplified mesh. */
const DEPTH_ALLOWED = 0.03;
/** The fly-to distance, as a share of the distance that frames the whole product. */
const CLOSE = 0.55;

const PIN = `position:absolute;translate:-50% -50%;box-sizing:border-box;min-width:28px;height:28px;padding:0 4px;border:2px solid #fff;border-radius:14px;color:#fff;font:600 13px/1 system-ui,sans-serif;box-shadow:0 1px 4px #0006;cursor:pointer;pointer-events:auto;transition:opacity .2s;opacity:${IN_SIGHT}`;
const CARD = `position:absolute;box-sizing:border-box;width:max-content;max-width:min(280px,80%);max-height:40%;padding:8px 12px;border-radius:8px;overflow:auto;overflow-wrap:anywhere;white-space:pre-line;text-align:start;background:#fff;color:#1e2433;font:14px/1.4 system-ui,sans-serif;box-shadow:0 2px 12px #0004;pointer-events:auto`;

/** Numbered pins on the product. It fires `change` for a new list, and `select` for a new selection. */
export class Hotspots extends EventDispatcher<{ change: object; select: { hotspot: Hotspot | undefined } }> {
  /** Holds the pins, each a button with its uuid in `data-uuid`. Set `hidden` on it to put them away. */
  readonly element = styled('div', LAYER);
  list: readonly Hotspot[] = [];
  selected: Hotspot | undefined;
  private readonly card = styled('div', CARD);
  private readonly pins = new Map<string, Pin>();
  /** Made when an animation first moves the product, since it searches every triangle. */
  private anchors = new WeakMap<Hotspot, Anchor | undefined>();

  constructor(private readonly stage: Stage) {
    super();
    Object.assign(this.card, { part: 'annotation-text', dir: 'auto', hidden: true });
    this.element.append(this.card);
    stage.overlay.append(this.element);
    stage.addEventListener('frame', () => this.place());
    stage.addEventListener('shape', () => (this.anchors = new WeakMap()));
    for (const source of [this.element, stage.canvas] as HTMLElement[])
      source.addEventListener('keydown', ({ key }) => key === 'Escape' && this.select(undefined));
  }

  set(list: readonly Hotspot[]): void {
    this.list = list;
    for (const [uuid, { button, sight }] of this.pins) {
      if (list.some((hotspot) => hotspot.uuid === uuid)) continue;
      button.remove();
      sight.dispose();
      this.pins.delete(uuid);
    }
    list.forEach(({ uuid, title, desc }, at) => {
      const { button } = this.pins.get(uuid) ?? this.addPin(uuid);
      button.textContent = title;
      button.ariaLabel = desc ? `${title}: ${desc}` : title;
      // Move it only if it is out of order, since a moved element loses focus.
      if (this.element.children[at] !== button) this.element.children[at]!.before(button);
    });
    this.select(this.selected?.uuid, false);
    this.dispatchEvent({ type: 'change' });
  }

  /** Shows an annotation's text and flies to it. Undefined closes the text. */
  select(uuid: string | undefined, fly = true): void {
    const before = this.selected;
    const hotspot = (this.selected = this.list.find((other) => other.uuid === uuid));
    this.card.textContent = hotspot?.desc ?? '';
    this.card.hidden = !hotspot?.desc;
    for (const [id, { button }] of this.pins) {
      button.ariaPressed = String(id === uuid);
      button.style.background = id === uuid ? 'var(--plinth-accent,#a8475c)' : '#1e2433';
    }
    this.place();
    this.stage.view.hold(hotspot !== undefined);
    if (hotspot && fly) this.flyTo(hotspot);
    if (hotspot?.uuid !== before?.uuid) this.dispatchEvent({ type: 'select', hotspot });
  }

  /** In the stage's space, and in the product's current pose. */
  pointOf(hotspot: Hotspot): Vector3 {
    const { player, product, sourceToWorld } = this.stage;
    const point = new Vector3(hotspot.x, hotspot.y, hotspot.z).applyMatrix4(sourceToWorld);
    if (!player || player.index === null) return point;
    if (!this.anchors.has(hotspot)) {
      const meshes = visibleMeshes(product).filter(({ isMesh }) => isMesh);
      this.anchors.set(
        hotspot,
        player.atRest(() => anchorNear(meshes, point)),
      );
    }
    return this.anchors.get(hotspot)?.() ?? point;
  }

  private flyTo(hotspot: Hotspot): void {
    const { view, sourceToWorld } = this.stage;
    const target = this.pointOf(hotspot);
    const { phi, theta } = new Spherical().setFromVector3(
      hotspot.facing
        ? new Vector3(...hotspot.facing).transformDirection(sourceToWorld)
        : target.clone().sub(view.sphere.center),
    );
    view.flyTo({ target, phi, theta, radius: view.framedDistance() * CLOSE });
  }

  private addPin(uuid: string): Pin {
    const button = Object.assign(styled('button', PIN), { type: 'button', part: 'annotation' });
    button.dataset.uuid = uuid;
    button.addEventListener('click', () => this.select(this.selected?.uuid === uuid ? undefined : uuid));
    const sight = new Sight((inSight) => (button.style.opacity = inSight ? IN_SIGHT : BEHIND));
    this.stage.helpers.add(sight);
    return this.pins.set(uuid, { button, sight }).get(uuid)!;
  }

  private place(): void {
    const { camera, sphere } = this.stage.view;
    for (const hotspot of this.list) {
      const { button, sight } = this.pins.get(hotspot.uuid)!;
      const point = this.pointOf(hotspot);
      const place = onScreen(point, camera);
      placeAt(button, place);
      sight.position
        .subVectors(camera.position, point)
        .setLength(sphere.radius * DEPTH_ALLOWED)
        .add(point);
      if (hotspot !== this.selected) continue;
      placeAt(this.card, place);
      // Shift the card by the pin's horizontal percentage, so that it never overflows at the sides.
      if (place) this.card.style.translate = `${-place[0]}% ${place[1] > 55 ? 'calc(-100% - 22px)' : '22px'}`;
    }
  }
}

export const hotspotsOf = (stage: Stage): Hotspots => (stage.hotspots ??= new Hotspots(stage));
