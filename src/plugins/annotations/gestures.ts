import { runInAction } from 'mobx';
import { COMMANDS, WORKSPACE, type Disposable, type Resolve } from '../../core';
import { hotspotsOf, type Stage } from '../../stage';
import { runFor } from '../../workbench/kit';
import { add, deselect, edit, flyTo } from './actions';
import { FOCUS } from './focus';
import { move, remove, type Place } from './model';
import { placeOf } from './places';

/** In CSS pixels. */
const DRAG_FROM = 4;
const NUDGE = 8;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** What the editor adds to the viewer's pins: double-click to add or edit, drag or arrow keys to move, Delete. */
export default function gestures(stage: Stage, get: Resolve): Disposable {
  const commands = get(COMMANDS);
  const run = runFor(get);
  const hotspots = hotspotsOf(stage);
  const listening = new AbortController();
  const { signal } = listening;
  const placeAt = (x: number, y: number): Place | undefined => {
    const picked = stage.pick(x, y);
    return picked && placeOf(stage, picked, get(WORKSPACE).scene!.context);
  };
  /** The pin's number, or zero if the target is not a pin. */
  const numberOf = (target: EventTarget | null): number =>
    Number(hotspots.list.find(({ uuid }) => uuid === (target as HTMLElement | null)?.dataset.uuid)?.title ?? 0);
  /** Listens on the pins, while the user may edit. */
  const onPin = <K extends keyof HTMLElementEventMap>(
    type: K,
    handle: (event: HTMLElementEventMap[K], annotation: number, pin: HTMLElement) => void,
  ): void =>
    hotspots.element.addEventListener(
      type,
      (event) => {
        const annotation = numberOf(event.target);
        if (annotation && !commands.whyNot(move)) handle(event, annotation, event.target as HTMLElement);
      },
      { signal },
    );

  function drag(down: PointerEvent, annotation: number, pin: HTMLElement): void {
    if (down.button) return;
    const dragging = new AbortController();
    const options = { signal: AbortSignal.any([signal, dragging.signal]), capture: true };
    let moved = false;
    let ended = false;
    let place: Place | undefined;
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      moved ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > DRAG_FROM;
      // While the pointer is off the product, keep the last point that was on it.
      if (moved && !ended) place = placeAt(clientX, clientY) ?? place;
      if (place) commands.preview(move, { annotation, ...place });
    };
    const cancel = (): void => {
      place = undefined;
      ended = true;
      commands.endPreview();
    };
    const finish = (): void => {
      if (place) run(move, { annotation, ...place });
      // Keep listening until after the click that ends a drag, so that it does not fly to the pin.
      setTimeout(() => dragging.abort());
      place = undefined;
      ended = true;
    };
    pin.setPointerCapture(down.pointerId);
    pin.addEventListener('pointermove', follow, options);
    pin.addEventListener('pointercancel', cancel, options);
    pin.addEventListener('lostpointercapture', finish, options);
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && cancel(), options);
    window.addEventListener('click', (click) => moved && click.stopPropagation(), options);
  }

  function press(event: KeyboardEvent, annotation: number, pin: HTMLElement): void {
    if (event.key === 'F2') run(edit, { annotation });
    if (event.key === 'Delete') {
      stage.canvas.focus();
      run(remove, { annotation });
    }
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const { x, y, width, height } = pin.getBoundingClientRect();
    const step = event.shiftKey ? NUDGE * 4 : NUDGE;
    const place = placeAt(x + width / 2 + arrow[0] * step, y + height / 2 + arrow[1] * step);
    if (place) run(move, { annotation, ...place });
  }

  // The first click on a pin moves the camera, so the second click may land on the product.
  let firstClicked: EventTarget | null = null;
  const addOrEdit = ({ clientX, clientY }: MouseEvent): void => {
    if (commands.whyNot(add)) return;
    const annotation = numberOf(firstClicked);
    if (annotation) return run(edit, { annotation });
    const place = firstClicked === stage.canvas && placeAt(clientX, clientY);
    if (place) run(add, place);
  };
  // Pins select themselves in the viewer. Intercept their clicks here, so that they run commands like every control.
  const onClick = (event: MouseEvent): void => {
    if (event.detail === 1) firstClicked = event.target;
    const annotation = numberOf(event.target);
    if (!annotation) return;
    event.stopPropagation();
    if (hotspots.selected?.title === String(annotation)) run(deselect);
    else run(flyTo, { annotation });
  };
  const onEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !hotspots.selected) return;
    event.stopPropagation();
    run(deselect);
  };
  const follow = (): void => void runInAction(() => (get(FOCUS).selected = hotspots.selected?.uuid));
  for (const source of [stage.canvas, hotspots.element] as HTMLElement[]) {
    source.addEventListener('click', onClick, { signal, capture: true });
    source.addEventListener('keydown', onEscape, { signal, capture: true });
    source.addEventListener('dblclick', addOrEdit, { signal });
  }
  onPin('pointerdown', drag);
  onPin('keydown', press);
  hotspots.element.style.touchAction = 'none';
  hotspots.addEventListener('select', follow);
  follow();
  return {
    dispose() {
      listening.abort();
      hotspots.removeEventListener('select', follow);
    },
  };
}
