// Product photos, drawn by code.
import sharp from 'sharp';

export const INKS = { red: [200, 40, 40], green: [40, 160, 70], blue: [40, 70, 190], yellow: [230, 190, 40] };
const rgb = (ink: number[]): string => `rgb(${ink})`;

const OUTLINES = {
  rectangle: 'M0 0H1V1H0Z',
  ellipse: 'M0 .5A.5 .5 0 0 1 1 .5A.5 .5 0 0 1 0 .5Z',
  hide: 'M.5 0C.6 0 .6 .14 .72 .13S.95 .03 1 .12S.8 .3 .8 .5S1.03 .8 .97 .9S.72 .86 .64 .92S.56 1 .5 1S.44 .98 .36 .92S.1 1 .03 .9S.2 .7 .2 .5S-.05 .2 0 .12S.16 .12 .28 .13S.4 0 .5 0Z',
  /** Without its top right quarter. */
  corner: 'M0 0H.5V.5H1V1H0Z',
  /** Hand-made: its long sides bow inwards. */
  bowed: 'M0 0H1Q.95 .5 1 1H0Q.05 .5 0 0Z',
  trapezium: 'M.2 0H.8L1 1H0Z',
};

/** Red, green, blue and yellow from the top left, row by row: any turn or mirror shows. */
const quarters = (width: number, height: number): string =>
  Object.values(INKS)
    .map(
      (ink, at) =>
        `<rect x="${(at % 2) * (width / 2)}" y="${(at >> 1) * (height / 2)}" width="${width}" height="${height}" fill="${rgb(ink)}"/>`,
    )
    .join('');

function medallion(width: number, height: number): string {
  const unit = Math.min(width, height) / 100;
  const band = (inset: number, fill: string): string =>
    `<rect x="${inset * unit}" y="${inset * unit}" width="${width - 2 * inset * unit}" height="${height - 2 * inset * unit}" fill="${fill}"/>`;
  const star = (reach: number, fill: string): string =>
    [0, 45]
      .map(
        (turn) =>
          `<rect x="${-reach}" y="${-reach}" width="${2 * reach}" height="${2 * reach}" fill="${fill}" transform="rotate(${turn})"/>`,
      )
      .join('');
  const repeat = (id: string, side: number, ground: string, inks: string[]): string =>
    `<pattern id="${id}" width="${side}" height="${side}" patternUnits="userSpaceOnUse"><rect width="${side}" height="${side}" fill="${ground}"/><g transform="translate(${side / 2} ${side / 2})">${inks.map((ink, at) => star(side * (0.27 - at * 0.08), ink)).join('')}</g></pattern>`;
  const centre = ['#e3d3b0', '#22324f', '#c08a3e', '#8c2a26', '#e3d3b0', '#3f6670'].map((ink, at) =>
    star(unit * (21 - at * 3.4), ink),
  );
  return [
    repeat('border', unit * 7, '#22324f', ['#c08a3e', '#8c2a26', '#e3d3b0']),
    repeat('field', unit * 5, '#8c2a26', ['#6d1f20', '#c08a3e']),
    ...['#7a2522', '#e3d3b0', 'url(#border)', '#e3d3b0', 'url(#field)'].map((fill, at) =>
      band([0, 2, 3, 13, 14][at], fill),
    ),
    `<g transform="translate(${width / 2} ${height / 2})">${centre.join('')}</g>`,
  ].join('');
}

const sunset = (width: number, height: number): string =>
  `<svg width="${width}" height="${height}" viewBox="0 0 100 140" preserveAspectRatio="xMidYMid slice">
    <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#f2d9b8"/><stop offset=".6" stop-color="#e58f65"/></linearGradient>
    <rect width="100" height="140" fill="url(#sky)"/><circle cx="62" cy="52" r="17" fill="#c8452d"/>
    <path d="M0 84Q25 58 52 80T100 72V140H0Z" fill="#6f8b87"/><path d="M0 96Q30 110 58 92T100 98V140H0Z" fill="#3c5a63"/>
    <path d="M0 120Q35 102 66 118T100 116V140H0Z" fill="#1f3340"/></svg>`;

const stripes = (width: number, height: number): string =>
  Array.from(
    { length: 7 },
    (_, at) =>
      `<rect y="${(at * height) / 7}" width="${width}" height="${height}" fill="${at % 2 ? '#fff' : '#234'}"/>`,
  ).join('');

const cream = (width: number, height: number): string => `<rect width="${width}" height="${height}" fill="#f1e9d8"/>`;

/** A `border` an eighth of the width deep round a red field, which holds `motifs`. */
const bordered =
  (border: string, motifs: (width: number, height: number) => string = () => '') =>
  (width: number, height: number): string =>
    `<rect width="${width}" height="${height}" fill="${border}"/><svg x="${width / 8}" y="${width / 8}" width="${width * 0.75}" height="${height - width / 4}"><rect width="100%" height="100%" fill="${rgb(INKS.red)}"/>${motifs(width * 0.75, height - width / 4)}</svg>`;

const disc = (x: number, y: number, radius: number, ink: number[]): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${rgb(ink)}"/>`;

/** Six to a row. */
const dots = (width: number, height: number): string =>
  Array.from({ length: 6 * Math.round((6 * height) / width) }, (_, at) =>
    disc((((at % 6) + 0.5) * width) / 6, ((Math.floor(at / 6) + 0.5) * width) / 6, width / 24, INKS.yellow),
  ).join('');

const centrepiece = (width: number, height: number): string => disc(width / 2, height / 2, width / 5, INKS.green);

const DESIGNS = {
  quarters,
  medallion,
  sunset,
  stripes,
  cream,
  bordered: bordered(rgb(INKS.blue)),
  ivoryBorder: bordered('#f6f2e7'),
  whiteBorder: bordered('#fff'),
  dotted: bordered(rgb(INKS.blue), dots),
  disc: bordered(rgb(INKS.blue), centrepiece),
  dottedDisc: bordered(rgb(INKS.blue), (width, height) => dots(width, height) + centrepiece(width, height)),
};

export interface Fringe {
  /** Clockwise from 0 at the top. An ellipse has it all round. */
  sides?: number[];
  colour?: string;
  /** In pixels. */
  length?: number;
  spacing?: number;
  thickness?: number;
}

function strands(width: number, height: number, round: boolean, fringe: Fringe): string {
  const { sides = [0, 2], length = width / 12, spacing = 8, thickness = spacing / 2 } = fringe;
  const lines = (round ? [0, 1, 2, 3] : sides).flatMap((side) => {
    const [across, deep] = side % 2 ? [height, width] : [width, height];
    const count = Math.round(across / spacing);
    return Array.from({ length: count }, (_, at) => {
      const share = (at + 0.5) / count - 0.5;
      const angle = round ? (share * Math.PI) / 2 : 0;
      const x = round ? (across / 2) * Math.sin(angle) : share * across;
      const reach = length * (1 - 0.05 * ((at * 7) % 4));
      const tip = `${reach * Math.sin(angle) + Math.sin(at * 5) * thickness * 0.3} ${-reach * Math.cos(angle)}`;
      return `<path d="M${x} ${(-deep / 2) * Math.cos(angle)}l${tip}" transform="rotate(${side * 90})"/>`;
    });
  });
  return `<g transform="translate(${width / 2} ${height / 2})" stroke-width="${thickness}">${lines.join('')}</g>`;
}

/** A product of `width` by `height` pixels with a `margin` of `background` around it, as a sharp image. */
export function photo({
  width = 160,
  height = 230,
  margin = 0,
  background = 'white',
  outline = 'rectangle' as keyof typeof OUTLINES,
  design = 'quarters' as keyof typeof DESIGNS,
  lean = 0,
  shadow = false,
  grain = false,
  fringe = undefined as Fringe | undefined,
} = {}) {
  const threads = fringe ? strands(width, height, outline === 'ellipse', fringe) : '';
  const shape = `<path d="${OUTLINES[outline]}" transform="scale(${width} ${height})"/>`;
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width + 2 * margin}" height="${height + 2 * margin}">
      <clipPath id="outline">${shape}</clipPath>
      <filter id="soft"><feGaussianBlur stdDeviation="${width / 90}"/></filter>
      <filter id="grain" color-interpolation-filters="sRGB"><feTurbulence type="fractalNoise" baseFrequency=".4" numOctaves="2"/><feColorMatrix values="1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 0 0 0 0 1"/><feComposite in2="SourceGraphic" operator="arithmetic" k1=".7" k3=".65"/></filter>
      <rect width="100%" height="100%" fill="${background}"/>
      <g transform="translate(${margin} ${margin}) rotate(${lean} ${width / 2} ${height / 2})">
        ${shadow ? `<g filter="url(#soft)" opacity=".35" transform="translate(${width / 150} ${width / 100})">${shape}<g stroke="#000">${threads}</g></g>` : ''}
        <g stroke="${fringe?.colour ?? '#e6d8b8'}">${threads}</g>
        <g clip-path="url(#outline)"><g ${grain ? 'filter="url(#grain)"' : ''}>${DESIGNS[design](width, height)}</g></g>
      </g></svg>`),
  );
}
