import type { Host } from '../host';
import { fillsWindow } from '../dom';

/** Whether a turn of the wheel zooms. A pinch on a trackpad comes with Ctrl held. */
export const wheelZooms = (event: WheelEvent, element: Element): boolean =>
  event.ctrlKey || event.metaKey || fillsWindow(element);

/** In a scrollable page, the wheel and a vertical swipe scroll the page instead of moving the camera. */
export function allowPageScroll(canvas: HTMLCanvasElement, { element, frame, signal }: Host): void {
  const setTouch = (): void => {
    canvas.style.touchAction = fillsWindow(element) ? 'none' : 'pan-y';
  };
  setTouch();
  element.addEventListener('fullscreenchange', setTouch, { signal });
  frame.scene.addEventListener('wheel', (event) => wheelZooms(event, element) || event.stopPropagation(), {
    capture: true,
    passive: true,
    signal,
  });
}
