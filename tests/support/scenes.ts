// Pictures on walls and rugs on floors, drawn by code.
import sharp from 'sharp';
import { INKS } from './photos';

export const svg = (width, height, body) =>
  sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${body}</svg>`));

export const box = (x, y, width, height, fill) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;

/** Red, green, blue and yellow from the top left, row by row, around a dark disc that shows any stretch. */
export const design = (x, y, width, height) =>
  Object.values(INKS)
    .map((ink, at) =>
      box(x + ((at % 2) * width) / 2, y + ((at >> 1) * height) / 2, width / 2, height / 2, `rgb(${ink})`),
    )
    .join('') +
  `<circle cx="${x + width / 2}" cy="${y + height / 2}" r="${Math.min(width, height) / 6}" fill="#102030"/>`;

const SOFT = (blur) => `<filter id="soft"><feGaussianBlur stdDeviation="${blur}"/></filter>`;

/** Wall art of 250 by 350 units, with `margins` of `wall` at its sides and ends. A `frame` is 12 wide, and a `mat` 36. */
export function hung({
  frame = '',
  mat = '',
  caption = false,
  wall = '#fff',
  margins = [0, 0],
  shadow = 0,
  room = false,
  scale = 1,
} = {}) {
  const [left, top] = margins;
  const inset = (by, fill) => box(left + by, top + by, 250 - 2 * by, 350 - 2 * by, fill);
  const edge = (frame ? 12 : 0) + (mat ? 36 : 0);
  const letters = [0, 1, 2, 3, 4].map((at) => box(left + 90 + at * 15, top + 360 - edge, 8, 12, '#222'));
  const parts = [
    box(0, 0, '100%', '100%', wall),
    room
      ? box(0, 2 * top + 320, '100%', 30, '#865') +
        `<ellipse cx="0" cy="${top + 350}" rx="${left / 2}" ry="120" fill="#375"/>`
      : '',
    shadow
      ? `${SOFT(shadow)}<g filter="url(#soft)" opacity=".4" transform="translate(2 3)">${inset(0, '#000')}</g>`
      : '',
    frame && inset(0, frame),
    mat && inset(frame ? 12 : 0, mat),
    design(left + edge, top + edge, 250 - 2 * edge, 350 - 2 * edge),
    caption ? letters.join('') : '',
  ];
  return svg((250 + 2 * left) * scale, (350 + 2 * top) * scale, `<g transform="scale(${scale})">${parts.join('')}</g>`);
}

export const BORDER = [225, 215, 190];
export const FLOORS = {
  plain: () => [255, 255, 255],
  boards: (x) => (Math.floor(x * 5 + 100) % 2 ? [150, 100, 60] : [120, 80, 50]),
  tiles: (x, y) => ((Math.floor(x * 2.3 + 100) + Math.floor(y * 2.3 + 100)) % 2 ? [90, 90, 95] : [150, 150, 150]),
};

/** A rug of `sides` metres, turned on the floor by `spin` degrees, and a pinhole camera `tilt` degrees from above it. */
const VIEW = { sides: [1.6, 2.3], tilt: 45, spin: 0, focal: 0.85, distance: 4 };
const cosAndSin = (degrees) => [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));

/** In a photo of 4 by 3. */
export function cornersOnFloor(view) {
  const { sides, tilt, spin, focal, distance } = { ...VIEW, ...view };
  const [lean, turn] = [tilt, spin].map(cosAndSin);
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => {
    const x = (u * sides[0] * turn[0] - v * sides[1] * turn[1]) / 2;
    const y = (u * sides[0] * turn[1] + v * sides[1] * turn[0]) / 2;
    const scale = focal / (distance - y * lean[1]);
    return [0.5 + x * scale, 0.5 + (y * lean[0] * scale) / 0.75];
  });
}

/** A photo of a bordered rug, and its corners. */
export function onFloor({ floor = 'boards', round = false, width = 480, ...view } = {}) {
  const { sides, tilt, spin, focal, distance } = { ...VIEW, ...view };
  const [lean, turn] = [tilt, spin].map(cosAndSin);
  const height = width * 0.75;
  const colourAt = (column, row) => {
    const down = (row - height / 2) / width / focal;
    const y = (down * distance) / (lean[0] + down * lean[1]);
    if (lean[0] + down * lean[1] < 0.1 || y < -2.5) return floor === 'plain' ? FLOORS.plain() : [205, 215, 220];
    const x = (((column - width / 2) / width) * (distance - y * lean[1])) / focal;
    const u = x * turn[0] + y * turn[1];
    const v = y * turn[0] - x * turn[1];
    const within = round
      ? sides[0] / 2 - Math.hypot(u, v)
      : Math.min(sides[0] / 2 - Math.abs(u), sides[1] / 2 - Math.abs(v));
    if (within < 0) return FLOORS[floor](x, y);
    return within < 0.12 ? BORDER : Object.values(INKS)[Number(u > 0) + 2 * Number(v > 0)];
  };
  const data = new Uint8Array(width * height * 3);
  for (let at = 0; at < width * height; at++)
    data.set(colourAt((at % width) + 0.5, Math.floor(at / width) + 0.5), at * 3);
  return { image: sharp(data, { raw: { width, height, channels: 3 } }).blur(0.6), corners: cornersOnFloor(view) };
}
