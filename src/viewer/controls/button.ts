import { create } from '../dom';

const SVG = 'http://www.w3.org/2000/svg';

export const ICONS = {
  fullscreen: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  exitFullscreen: 'M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5',
  dimensions: 'M3 16 16 3l5 5L8 21ZM7 12l2 2M10 9l2 2M13 6l2 2',
  collection: 'M12 20 5 13a4.6 4.6 0 0 1 7-6 4.6 4.6 0 0 1 7 6Z',
  reset: 'M4 5v5h5M4.5 10A8 8 0 1 1 5 16',
  close: 'M6 6l12 12M18 6 6 18',
  ar: 'M12 7l4.5 2.5v5L12 17l-4.5-2.5v-5ZM7.5 9.5 12 12l4.5-2.5M12 12v5M3 7V3h4M17 3h4v4M21 17v4h-4M7 21H3v-4',
};

export function iconButton(part: string, onClick: () => void): HTMLButtonElement {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', '0 0 24 24');
  picture.ariaHidden = 'true';
  picture.append(document.createElementNS(SVG, 'path'));
  const button = create('button', { type: 'button', className: 'round', part: `button ${part}` }, picture);
  button.addEventListener('click', onClick);
  return button;
}

interface ButtonState {
  /** A stroked path on a 24 × 24 grid. */
  icon: string;
  label: string;
  shown?: boolean;
  pressed?: boolean;
}

export function setButton(button: HTMLButtonElement, { icon, label, shown = true, pressed }: ButtonState): void {
  button.querySelector('path')!.setAttribute('d', icon);
  Object.assign(button, {
    title: label,
    ariaLabel: label,
    hidden: !shown,
    ariaPressed: pressed === undefined ? null : String(pressed),
  });
}
