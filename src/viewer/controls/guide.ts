import type { Stage, View } from '../../stage';
import { create } from '../dom';
import { wheelZooms } from '../engine/scrolling';
import type { Host } from '../host';
import { textsFor, type TextKey } from './texts';

const HINT_MS = { drag: 4000, zoom: 1500 };
const SIDES = ['front', 'right', 'back', 'left'] as const;
/** In radians from straight above or below. */
const STEEP = 0.6;

function sideOf({ orbit: { phi, theta } }: View): TextKey {
  if (phi < STEEP) return 'above';
  return phi > Math.PI - STEEP ? 'below' : SIDES[(Math.round(theta / (Math.PI / 2)) + 4) % 4]!;
}

/** Explains the controls, with brief hints and to screen readers. */
export class Guide {
  readonly hint = create('div', { className: 'hint', ariaHidden: 'true', part: 'hint' });
  private readonly keys = create('span', { id: 'keys', hidden: true });
  private readonly side = create('span', { className: 'spoken', role: 'status' });
  readonly elements = [this.hint, this.keys, this.side];
  private timer = 0;

  constructor(
    private readonly host: Host,
    private readonly stage: Stage,
    reset: () => void,
  ) {
    const { canvas, view } = stage;
    canvas.role = 'img';
    canvas.setAttribute('aria-describedby', this.keys.id);
    canvas.addEventListener('keydown', (event) => {
      if (event.key === 'Home' && !event.ctrlKey) {
        event.preventDefault();
        reset();
      }
      if (event.key.startsWith('Arrow')) this.side.textContent = textsFor(host)(sideOf(view));
    });
    host.frame.scene.addEventListener('wheel', (event) => wheelZooms(event, host.element) || this.flash('zoom'), {
      capture: true,
      passive: true,
      signal: host.signal,
    });
    view.controls.addEventListener('start', () => this.hint.classList.remove('shown'));
    if (!view.settings.lockHorizontal || !view.settings.lockVertical) this.flash('drag');
  }

  update(): void {
    const t = textsFor(this.host);
    Object.assign(this.stage.canvas, { ariaLabel: this.host.frame.description, ariaRoleDescription: t('model') });
    this.keys.textContent = t('keys');
  }

  private flash(key: keyof typeof HINT_MS): void {
    this.hint.textContent = textsFor(this.host)(key);
    this.hint.classList.add('shown');
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.hint.classList.remove('shown'), HINT_MS[key]);
  }
}
