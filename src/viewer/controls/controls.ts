import { Dimensions, type Stage } from '../../stage';
import { create, isFullscreen } from '../dom';
import { HALVES, isOffered, statedSizeOf, valueOf } from '../halves';
import type { Control, Wants } from '../kit';
import { languageOf } from '../language';
import type { Session } from '../session';
import { adoptStyle } from '../style';
import { unitsOf } from '../units';
import { iconButton, ICONS, setButton } from './button';
import css from './controls.css?inline';
import { Guide } from './guide';
import layout from './layout.css?inline';
import { textsFor, type Translate } from './texts';

/** The viewer's own buttons, and the places of those that plugins add. `update` syncs them with the session. */
export class Controls {
  private readonly buttons = {
    fullscreen: iconButton('fullscreen', () => void this.toggleFullscreen().catch(() => undefined)),
    collection: iconButton('collection', () => this.session.save(!this.session.saved)),
    dimensions: iconButton('dimensions', () => this.session.host.element.toggleAttribute('dimensions')),
    reset: iconButton('reset', () => this.session.scene?.resetCamera()),
    // A dialog shows any failure.
    ar: iconButton('ar', () => void this.session.ar.activate().catch(() => undefined)),
  };
  private readonly arLabel = create('span');
  private readonly title = create('h1', { className: 'caption', dir: 'auto' });
  private readonly added: Control[] = [];
  private readonly element: HTMLElement;
  private guide?: Guide;
  private rulers?: Dimensions;

  constructor(private readonly session: Session) {
    const { frame, element, release, signal } = session.host;
    const { fullscreen, collection, dimensions, reset, ar } = this.buttons;
    ar.className = 'badge';
    ar.append(this.arLabel);
    this.element = create(
      'div',
      { className: 'controls' },
      this.title,
      create('div', { className: 'tools' }, fullscreen, collection, dimensions, reset),
      create('div', { className: 'bar' }, ar),
    );
    for (const half of HALVES) {
      const read = (variant = session.variant): unknown => valueOf(half, release, variant);
      if (half.control && isOffered(half, release)) this.add(half.control(session, read));
    }
    adoptStyle(frame.root, [css, layout, ...HALVES.map(({ style }) => style)].join(''));
    frame.element.append(this.element);
    for (const type of ['fullscreenchange', 'annotation', 'animation'])
      element.addEventListener(type, () => this.update(), { signal });
    signal.addEventListener('abort', () => this.element.remove());
  }

  add(control: Control): void {
    this.buttons[control.place === 'bar' ? 'ar' : 'reset'].before(control.element);
    this.added.push(control);
  }

  update(): void {
    const { session, buttons } = this;
    const { element, release } = session.host;
    const t = textsFor(session.host);
    const hidden = (element.getAttribute('hide') ?? '').toLowerCase().split(/[\s,]+/);
    const wants: Wants = (name) => !hidden.includes(name.toLowerCase()) && !hidden.includes('all');
    const stage = session.scene?.stage;
    const oneTap = element.getAttribute('page') === 'ar';
    this.element.classList.toggle('one-tap', oneTap);
    Object.assign(this.title, { textContent: release.name, hidden: !oneTap });

    const set = (name: keyof typeof buttons, able: unknown, pressed?: boolean, face: keyof typeof ICONS = name): void =>
      setButton(buttons[name], { icon: ICONS[face], label: t(face), shown: wants(name) && Boolean(able), pressed });
    // On the one-tap page, a tap must always get an answer.
    set('ar', oneTap || session.ar.mode !== 'none');
    set('collection', session.settled, session.saved);
    set('dimensions', stage, element.hasAttribute('dimensions'));
    set('reset', stage);
    const full = isFullscreen(element) ? 'exitFullscreen' : 'fullscreen';
    set('fullscreen', stage && document.fullscreenEnabled, undefined, full);
    this.arLabel.textContent = t('ar');
    for (const control of this.added) control.update(wants);
    if (stage) this.updateOverlays(stage, wants, t);
  }

  private updateOverlays(stage: Stage, wants: Wants, t: Translate): void {
    const { session } = this;
    this.updateRulers(stage, t);
    if (!this.guide) {
      this.guide = new Guide(session.host, stage, () => session.scene?.resetCamera());
      this.element.append(...this.guide.elements);
    }
    this.guide.update();
    this.guide.hint.hidden = !wants('hint');
  }

  private updateRulers(stage: Stage, t: Translate): void {
    const { element, release } = this.session.host;
    if (!element.hasAttribute('dimensions')) {
      this.rulers?.dispose();
      this.rulers = undefined;
      return;
    }
    const options = {
      units: unitsOf(element),
      stated: statedSizeOf(release, this.session.variant),
      locale: languageOf(element),
      names: [t('width'), t('height'), t('depth')],
    } as const;
    (this.rulers ??= new Dimensions(stage, options)).set(options);
  }

  private toggleFullscreen(): Promise<void> {
    const { element } = this.session.host;
    return isFullscreen(element) ? document.exitFullscreen() : element.requestFullscreen();
  }
}
