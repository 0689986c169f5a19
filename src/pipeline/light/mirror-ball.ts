import { imageOf } from '../images/pixels';
import { srgbByte } from '../images/colour';
import { TONE_MAPPINGS } from '../poster/tone-mapping';
import { blurred, type Panorama } from './panorama';

const SIDE = 96;
/** Dark enough that a studio's walls and its lights can be told apart. */
const EXPOSURE = 0.55;

/** A WebP of a polished ball that fills the picture, as an environment's thumbnail. */
export function mirrorBall(panorama: Panorama): Promise<Uint8Array> {
  const lightAlong = blurred(panorama, 0);
  const data = new Uint8Array(SIDE * SIDE * 16);
  for (let pixel = 0; pixel * 4 < data.length; pixel++) {
    const u = (pixel % (SIDE * 2)) / SIDE - 1;
    const v = 1 - pixel / (SIDE * 2) / SIDE;
    const z = Math.sqrt(Math.max(0, 1 - u * u - v * v));
    const light = Float32Array.from(lightAlong([2 * z * u, 2 * z * v, 2 * z * z - 1]), (value) => value * EXPOSURE);
    TONE_MAPPINGS.neutral(light);
    data.set([...light].map(srgbByte).concat(255), pixel * 4);
  }
  return imageOf({ data, width: SIDE * 2, height: SIDE * 2 })
    .removeAlpha()
    .resize(SIDE)
    .webp({ quality: 80 })
    .toBuffer();
}
