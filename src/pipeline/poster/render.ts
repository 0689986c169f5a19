// A software renderer, so that a poster needs no browser and no GPU.
import { setImmediate } from 'node:timers/promises';
import type { Document } from '@gltf-transform/core';
import { boundsOf, surfacesOf } from '../geometry/surfaces';
import { linearOfHex } from '../images/colour';
import { looksOf } from '../images/look';
import type { Pixels } from '../images/pixels';
import { bestView, frame } from './camera';
import { floorShadow } from './floor-shadow';
import type { PosterOptions } from './options';
import { Painter } from './painter';
import { createShader } from './shader';
import { SurfacePoint } from './surface-point';
import { FINE, findVisible } from './visibility';

/** A flat product in the colour of its background, such as a white canvas, gets this background instead. */
const CONTRAST = '9aa3b8';
const LEAST_CONTRAST = 24;
const ROWS_A_TURN = 8;

/** The picture on its background. Alpha says how much of each pixel the product covers. */
export async function render(document: Document, options: PosterOptions): Promise<Pixels> {
  const { side = 1024, background = 'ffffff', exposure = 1, shadowOpacity = 0.2 } = options;
  const surfaces = [...surfacesOf(document)];
  const looks = await looksOf(surfaces.map(({ material }) => material));
  const bounds = boundsOf(surfaces);
  const camera = frame(
    surfaces,
    bounds,
    side * FINE,
    options.direction?.some(Boolean) ? options.direction : bestView(surfaces, bounds),
  );
  const points = surfaces.map(
    (surface, at) => new SurfacePoint(surface, looks.get(surface.material)!, camera.projected[at]!, FINE * FINE),
  );

  const picture = { data: new Uint8Array(side * side * 4), width: side, height: side };
  const floor = {
    colour: linearOfHex(background),
    level: bounds.min[1],
    shadowAt: floorShadow(surfaces, bounds),
    shadowOpacity,
  };
  const painter = new Painter(picture, camera, points, findVisible(points, side * FINE), floor, createShader(exposure));
  for (let row = 0; row < side; row++) {
    painter.paintRow(row);
    // Image encoders wait on the event loop.
    if (row % ROWS_A_TURN === 0) await setImmediate();
  }
  const { data } = picture;
  const blank =
    background !== CONTRAST &&
    data.every((value, at) => at % 4 === 3 || Math.abs(value - data[at % 4]!) < LEAST_CONTRAST);
  return blank ? render(document, { ...options, background: CONTRAST }) : picture;
}
