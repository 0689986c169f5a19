// Rugs and prints made from a photo of known colours, and how far a picture of one is from that photo.
import sharp from 'sharp';
import { generate } from '../../src/plugins/generate/pipeline/generate';

const PALETTE = {
  navy: [28, 42, 74],
  yellow: [255, 212, 0],
  burgundy: [140, 30, 35],
  cream: [242, 237, 224],
  charcoal: [54, 56, 59],
  silver: [200, 200, 200],
  rust: [183, 65, 14],
  white: [255, 255, 255],
  black: [0, 0, 0],
  grey: [128, 128, 128],
  cobalt: [0, 71, 171],
  teal: [44, 106, 99],
};
/** A background that is far from every colour of the palette. */
export const MAGENTA = 'ff00ff';
/** Each colour is a twelfth of the photo, less what its blurred edges, a frame and perspective take. */
const LEAST_SHARE = 0.025;

/** `style` is `rug`, or a style of wall art. */
export async function paletteProduct(style) {
  const bytes = await sharp(Uint8Array.from(Object.values(PALETTE).flat()), {
    raw: { width: 3, height: 4, channels: 3 },
  })
    .resize(192, 256, { kernel: 'nearest' })
    .png()
    .toBuffer();
  const recipe =
    style === 'rug'
      ? { kind: 'rug', shape: 'rectangle', background: 'keep', sizes: [{ size: { width: 1.5, length: 2 } }] }
      : { kind: 'wall-art', style, frame: 'oak', mat: false, sizes: [{ size: { width: 0.6, length: 0.8 } }] };
  return (await generate({ name: 'palette.png', bytes }, recipe))[0].document;
}

/** For each colour, the error in its worst channel over the patch that is most like it, in a picture on magenta. */
function colourErrors({ data, width, height }) {
  const channels = data.length / (width * height);
  const product = Array.from({ length: width * height }, (_, at) =>
    data.subarray(at * channels, at * channels + 3),
  ).filter(([red, green, blue]) => Math.min(red, blue) - green < 60);
  const errorOf = (colour) =>
    Uint8Array.from(product, (pixel) => Math.max(...colour.map((value, at) => Math.abs(value - pixel[at])))).toSorted()[
      Math.floor(product.length * LEAST_SHARE)
    ];
  return Object.entries(PALETTE).map(([name, colour]) => ({ name, error: errorOf(colour) }));
}

/** The colours that are more than 10 of 255 from the photo's, or are missing. */
export const wrongColours = (picture) => colourErrors(picture).filter(({ error }) => !(error <= 10));
