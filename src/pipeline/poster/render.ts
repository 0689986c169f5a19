// A software renderer, so that a poster needs no browser and no GPU.
import { setImmediate } from 'node:timers/promises';
import type { Document } from '@gltf-transform/core';
import { collectGarbage } from '../collect-garbage';
import { boundsOf, surfacesOf } from '../geometry/surfaces';
import { linearOfHex } from '../images/colour';
import { looksOf } from '../images/look';
import type { Pixels } from '../images/pixels';
import { lightened } from '../optimise/lighten';
import { bestView, frame } from './camera';
import { EVEN, STUDIO, type Environment } from './light';
import { NEUTRAL_LIGHT, type PosterOptions } from './options';
import { Painter } from './painter';
import { createShader } from './shader';
import { contactShadow } from './shadow';
import { SurfacePoint } from './surface-point';
import { FINE, findVisible, recycle } from './visibility';

/** A flat product in the colour of its background, such as a white canvas, gets this background instead. */
const CONTRAST = '9aa3b8';
const LEAST_CONTRAST = 24;
const ROWS_PER_YIELD = 8;

function isBlank({ data }: Pixels): boolean {
  for (let at = 0; at < data.length; at += 4)
    for (let channel = 0; channel < 3; channel++)
      if (Math.abs(data[at + channel]! - data[channel]!) >= LEAST_CONTRAST) return false;
  return true;
}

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
  collectGarbage({ ended: true });
  const surfaces = [...surfacesOf(await lightened(document))];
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
  const visible = findVisible(points, side * FINE);
  const painter = new Painter(picture, picture.clear, camera, points, visible, floor, shader);
  for (let row = 0; row < side; row++) {
    painter.paintRow(row);
    // Yield, so that image encoders that run in parallel can go on.
    if (row % ROWS_PER_YIELD === 0) await setImmediate();
  }
  recycle(visible.solid);
  const blank = background !== CONTRAST && isBlank(picture);
  return blank ? render(document, { ...options, background: CONTRAST }, environment) : picture;
}
