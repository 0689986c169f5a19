// A software renderer, so that a poster needs no browser and no GPU.
import { setImmediate } from 'node:timers/promises';
import type { Document } from '@gltf-transform/core';
import { boundsOf, surfacesOf } from '../geometry/surfaces';
import { linearOfHex } from '../images/colour';
import { looksOf } from '../images/look';
import type { Pixels } from '../images/pixels';
import { bestView, frame } from './camera';
import { EVEN, STUDIO, type Environment } from './light';
import { NEUTRAL_LIGHT, type PosterOptions } from './options';
import { Painter } from './painter';
import { createShader } from './shader';
import { contactShadow } from './shadow';
import { SurfacePoint } from './surface-point';
import { FINE, findVisible } from './visibility';

/** A flat product in the colour of its background, such as a white canvas, gets this background instead. */
const CONTRAST = '9aa3b8';
const LEAST_CONTRAST = 24;
const ROWS_PER_YIELD = 8;

/**
 * The picture on its background. Alpha says how much of each pixel the product covers. `clear` has no background.
 * `environment` is the environment that the options name, if that is not the Plinth studio.
 */
export async function render(
  document: Document,
  options: PosterOptions,
  environment: Environment = STUDIO,
): Promise<Pixels & { clear: Uint8Array }> {
  const { side = 1024, background = 'ffffff', light = NEUTRAL_LIGHT } = options;
  const surfaces = [...surfacesOf(document)];
  const looks = await looksOf(surfaces.map(({ material }) => material));
  const bounds = boundsOf(surfaces);
  const camera = frame(
    surfaces,
    bounds,
    side * FINE,
    options.direction?.some(Boolean) ? options.direction : bestView(surfaces, bounds, options.wall),
    options.lens,
  );
  const points = surfaces.map(
    (surface, at) => new SurfacePoint(surface, looks.get(surface.material)!, camera.projected[at]!, FINE * FINE),
  );

  const picture = {
    data: new Uint8Array(side * side * 4),
    clear: new Uint8Array(side * side * 4),
    width: side,
    height: side,
  };
  const floor = { colour: linearOfHex(background), lightAlong: contactShadow(surfaces, bounds, camera.eye, options) };
  const shader = createShader(light.environment ? environment : EVEN, light);
  const painter = new Painter(picture, picture.clear, camera, points, findVisible(points, side * FINE), floor, shader);
  for (let row = 0; row < side; row++) {
    painter.paintRow(row);
    // Yield, so that image encoders that run in parallel can go on.
    if (row % ROWS_PER_YIELD === 0) await setImmediate();
  }
  const { data } = picture;
  const blank =
    background !== CONTRAST &&
    data.every((value, at) => at % 4 === 3 || Math.abs(value - data[at % 4]!) < LEAST_CONTRAST);
  return blank ? render(document, { ...options, background: CONTRAST }, environment) : picture;
}
