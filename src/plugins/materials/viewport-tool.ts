import { COMMANDS, WORKSPACE } from '../../core';
import { piecesOf } from '../../stage/parts';
import { NARROW, runFor } from '../../workbench/kit';
import type { ViewportTool } from '../viewport/api';
import { select } from './actions';
import { idOn, keysOn, materials } from './model';

/** A pointer that moves further than this is a drag, not a click. */
const CLICK_PIXELS = 4;

/** A click on the product selects the material there, and one beside it selects nothing. */
const pickByClick: ViewportTool = (stage, get) => {
  const listening = new AbortController();
  const { signal } = listening;
  const { canvas } = stage;
  const run = runFor(get);
  let pressed: PointerEvent | undefined;

  function materialAt({ clientX, clientY }: MouseEvent): string | undefined {
    const scene = get(WORKSPACE).scene!;
    const picked = stage.pick(clientX, clientY);
    const value = scene.read(materials);
    for (const part of picked ? scene.facts.parts : []) {
      const key = keysOn(part, value)[
        piecesOf(stage.model!)
          .get(part.key)
          ?.findIndex(({ mesh }) => mesh === picked!.mesh) ?? -1
      ];
      if (key !== undefined && key >= 0) return idOn(part, key, value);
    }
    return undefined;
  }

  const onClick = (event: MouseEvent): void => {
    if (
      !pressed ||
      event.detail > 1 ||
      Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > CLICK_PIXELS
    )
      return;
    const material = materialAt(event);
    if (material === undefined) return run(get(COMMANDS).find('viewport.deselect')!);
    run(select, { material });
    // On a phone the panel would cover the view.
    if (!matchMedia(NARROW).matches)
      void get(COMMANDS)
        .execute('panel.open', { panel: 'materials' })
        .finally(() => canvas.focus());
  };
  canvas.addEventListener('pointerdown', (event) => (pressed = event), { signal });
  canvas.addEventListener('click', onClick, { signal });
  return { dispose: () => listening.abort() };
};

export default pickByClick;
