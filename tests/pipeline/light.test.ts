import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeEnvironment, encodeEnvironment } from '../../src/pipeline/light/environment-file';
import { blurred, paint } from '../../src/pipeline/light/panorama';
import { readPanorama } from '../../src/pipeline/light/read-panorama';
import { Refusal } from '../../src/pipeline/refusal';
import { SEEDED } from '../support/files';
import { exrFile, hdrFile } from '../support/panoramas';

const grey = () => [1, 1, 1];
const strongest = (light) => 'rgb'[light.indexOf(Math.max(...light))];
/** Green above, and below that red in front and blue behind. */
const compass = (u, v) => (v < 0.25 ? [0.1, 1, 0.1] : u > 0.5 ? [1, 0.1, 0.1] : [0.1, 0.1, 1]);

describe.each([
  ['hdr', hdrFile],
  ['exr', exrFile],
])('an .%s file', (_, fileOf) => {
  it.each([32, 1100])('keeps its directions at %d pixels wide', (width) => {
    const lightAlong = blurred(readPanorama('sky', fileOf(compass, width)), 0);
    expect(
      [
        [0, 1, 0],
        [0, 0, 1],
        [0, 0, -1],
      ].map((direction) => strongest(lightAlong(direction))),
    ).toEqual([...'grb']);
  });

  it('comes out as bright as the studio, however bright it was', () => {
    for (const level of [0.01, 300]) {
      const [light] = readPanorama(
        'sky',
        fileOf(() => [level, level, level]),
      ).data;
      expect(Math.abs(light - 1)).toBeLessThan(0.1);
    }
  });

  it('is read or refused by name, wherever it is cut or changed', async () => {
    const whole = fileOf(compass, 16);
    const place = fc.nat(whole.length - 1);
    await fc.assert(
      fc.property(place, fc.nat(255), fc.boolean(), (at, byte, cut) => {
        const file = cut ? whole.subarray(0, at) : Buffer.from(whole).fill(byte, at, at + 1);
        let outcome;
        try {
          outcome = readPanorama('sky', file).data.every(Number.isFinite) && !cut;
        } catch (error) {
          outcome = error instanceof Refusal && error.message.startsWith('sky: ');
        }
        expect(outcome).toBe(true);
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });
});

it('takes texels that are negative or no number as black', () => {
  const { data } = readPanorama(
    'sky.exr',
    exrFile((u) => (u < 0.1 ? [NaN, -5, 1] : grey())),
  );
  expect([data[0], data[1], data.every(Number.isFinite)]).toEqual([0, 0, true]);
});

it.each([
  ['another kind of file', Buffer.from('\x89PNG\r\n'), 'not a Radiance (.hdr) or OpenEXR (.exr) image'],
  ['an empty file', Buffer.alloc(0), 'not a Radiance'],
  ['a photograph', hdrFile(grey, 40, 30), 'it is 40 × 30 pixels. An environment is a panorama twice as wide as high'],
  ['a black one', hdrFile(() => [0, 0, 0]), 'black all over'],
  ['a huge .hdr', Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 32000\n'), 'the limit is 8192'],
  ['a huge .exr', exrFile(grey, 8, 4, [60_000, 30_000]), 'it is 60000 pixels wide'],
])('refuses %s', (_, file, cause) => {
  expect(() => readPanorama('sky.hdr', file)).toThrow(cause);
});

it('gives the poster the light that it wrote for the stage, along any direction', async () => {
  const panorama = paint(64, ([x, y, z]) => [2 + x, 2 + y, 2 + z]);
  const read = decodeEnvironment(encodeEnvironment(panorama));
  const part = fc.integer({ min: -20, max: 20 });
  await fc.assert(
    fc.property(
      fc.tuple(part, part, part).filter((parts) => parts.some(Boolean)),
      fc.constantFrom(0, 0.5, 1),
      (parts, roughness) => {
        const direction = parts.map((value) => value / Math.hypot(...parts));
        const wanted = blurred(panorama, roughness)(direction);
        expect(Math.hypot(...read(roughness)(direction).map((light, at) => light - wanted[at]))).toBeLessThan(0.15);
      },
    ),
    SEEDED,
  );
});
