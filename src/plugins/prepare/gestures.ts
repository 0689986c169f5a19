import type { Disposable, Resolve } from '../../core';
import type { Stage } from '../../stage';
import { styled } from '../../stage/overlay';
import { runFor } from '../../workbench/kit';
import { TOOLS } from '../transform/api';
import { VIEWPORT } from '../viewport/api';
import { CHOICE } from './choice';
import { pickPieces, selectParts, togglePiece } from './choose-actions';
import { choose } from './contract/choose';
import type { Corner, StagePieces } from './stage-pieces';

/** A pointer that moves further than this is a drag, not a click. */
const CLICK_PIXELS = 4;
const BOX = 'position:absolute;box-sizing:border-box;border:1px dashed #0f6cbd;background:#1a99ff22';

const isDrag = (from: Corner, to: Corner): boolean =>
  Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > CLICK_PIXELS;

/** It hears events before the canvas does, so that it can keep them from the camera and the other tools. */
const listenerOn =
  (canvas: HTMLElement, { signal }: AbortController) =>
  <K extends keyof WindowEventMap>(type: K, handle: (event: WindowEventMap[K]) => void): void =>
    window.addEventListener(type, (event) => event.target === canvas && handle(event), { signal, capture: true });

/** While a gizmo is shown, a click selects the one part under it, not all that wear its material. Shift adds or removes it. */
export function listenForParts({ canvas }: Stage, get: Resolve, pieces: StagePieces): Disposable {
  const listening = new AbortController();
  const onCanvas = listenerOn(canvas, listening);
  let pressed: PointerEvent | undefined;
  onCanvas('pointerdown', (event) => (pressed = event));
  onCanvas('click', (event) => {
    if (!get(TOOLS).gizmo || get(CHOICE).active || !pressed || isDrag(pressed, event)) return;
    const part = pieces.triangleUnder(event)?.part;
    if (part === undefined) return;
    event.stopPropagation();
    const before = new Set(event.shiftKey ? get(VIEWPORT).selection.map((each) => each.part) : []);
    runFor(get)(selectParts, { parts: [...before.symmetricDifference(new Set([part]))] });
  });
  return { dispose: () => listening.abort() };
}

/** A click adds or removes a piece. A drag with Shift adds those in a box, and one with Alt removes them. */
export function listenForPicks(stage: Stage, get: Resolve, pieces: StagePieces): Disposable {
  const { canvas, overlay } = stage;
  const choice = get(CHOICE);
  const run = runFor(get);
  const listening = new AbortController();
  const onCanvas = listenerOn(canvas, listening);
  const box = styled('div', BOX);
  let pressed: { at: PointerEvent; draws: boolean } | undefined;
  let request = 0;

  function point(corner: Corner | undefined): void {
    cancelAnimationFrame(request);
    const pointed = corner && pieces.under(corner, choice.by);
    const { pointed: before } = choice;
    canvas.style.cursor = pointed ? 'pointer' : choice.boxes ? 'crosshair' : '';
    if (pointed ? pointed.part !== before?.part || pointed.piece !== before.piece : before && !before.stepped)
      choice.update({ pointed });
  }

  function drawBox(from: Corner, to: Corner): void {
    const { left, top } = canvas.getBoundingClientRect();
    Object.assign(box.style, {
      left: `${Math.min(from.clientX, to.clientX) - left}px`,
      top: `${Math.min(from.clientY, to.clientY) - top}px`,
      width: `${Math.abs(from.clientX - to.clientX)}px`,
      height: `${Math.abs(from.clientY - to.clientY)}px`,
    });
    overlay.append(box);
  }

  /** While nothing is chosen, the box is for the part that has the most pieces in it. */
  function pickBox(from: PointerEvent, to: Corner): void {
    if (from.clientX === to.clientX || from.clientY === to.clientY) return;
    const countIn = (part: number): number =>
      choose(pieces.of(part, choice.by), [{ planes: pieces.planesOf(from, to, part) }]).size;
    const part = choice.chosen.size
      ? choice.part!
      : pieces.shownParts
          .map((key) => ({ key, count: countIn(key) }))
          .reduce((best, other) => (other.count > best.count ? other : best)).key;
    run(pickPieces, { part, pick: { planes: pieces.planesOf(from, to, part), ...(from.altKey && { remove: true }) } });
  }

  function release(): void {
    pressed = undefined;
    box.remove();
  }

  onCanvas('pointerdown', (event) => {
    if (event.button || !event.isPrimary || choice.busy) return release();
    pressed = { at: event, draws: choice.boxes || event.shiftKey || event.altKey };
    if (!pressed.draws) return;
    event.stopPropagation();
    canvas.setPointerCapture(event.pointerId);
  });
  onCanvas('pointermove', (event) => {
    cancelAnimationFrame(request);
    if (pressed?.draws && isDrag(pressed.at, event)) drawBox(pressed.at, event);
    else if (!event.buttons) request = requestAnimationFrame(() => point(event));
  });
  onCanvas('pointerup', (event) => {
    const { at, draws } = pressed ?? {};
    release();
    if (!at) return;
    if (isDrag(at, event)) return draws ? pickBox(at, event) : undefined;
    choice.update({ pointed: pieces.under(event, choice.by) });
    if (choice.pointed) run(togglePiece);
  });
  onCanvas('pointercancel', release);
  onCanvas('pointerleave', () => point(undefined));
  for (const type of ['click', 'dblclick'] as const) onCanvas(type, (event) => event.stopPropagation());

  return {
    dispose() {
      listening.abort();
      cancelAnimationFrame(request);
      release();
      canvas.style.cursor = '';
    },
  };
}
