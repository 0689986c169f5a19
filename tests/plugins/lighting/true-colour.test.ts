import { describe, expect, it } from 'vitest';
import { restoreSlice } from '../../../src/core';
import { readGlb } from '../../../src/pipeline/io';
import { render } from '../../../src/pipeline/poster/render';
import { lightOf } from '../../../src/plugins/lighting/light';
import { lighting } from '../../../src/plugins/lighting/model';
import { boxGlb } from '../../support/models';
import { MAGENTA, paletteProduct, wrongColours } from '../../support/palette';

const FLOOR_VIEWS = [
  [0.5, 1, 0.87],
  [0, 1, 0.01],
  [0.5, 0.5, -0.7],
];
const WALL_VIEWS = [
  [0, 0, 1],
  [0.5, 0.28, 0.87],
  [1, 0, 1],
  [-1, 0.3, 1],
];

describe('the poster under the default light', () => {
  it.each(['rug', 'canvas', 'poster', 'framed'])("shows a %s in its photo's colours", async (style) => {
    const document = await paletteProduct(style);
    for (const direction of style === 'rug' ? FLOOR_VIEWS : WALL_VIEWS) {
      const picture = await render(document, { side: 96, direction, background: MAGENTA, shadowOpacity: 0 });
      expect(wrongColours(picture), `from ${direction}`).toEqual([]);
    }
  });

  async function greysOfBox(colour, roughness, direction) {
    const document = await readGlb(await boxGlb());
    const [material] = document.getRoot().listMaterials();
    material.setBaseColorTexture(null).setBaseColorFactor([colour, colour, colour, 1]);
    material.setMetallicFactor(0).setRoughnessFactor(roughness);
    const { data } = await render(document, { side: 32, direction, background: MAGENTA });
    return data.filter((_, at) => at % 4 === 1 && data[at + 2] === 255);
  }

  it('shades the side of a white box', async () => {
    const greys = await greysOfBox(1, 1, [1, 0.5, 1]);
    expect(Math.max(...greys) - Math.min(...greys)).toBeGreaterThan(25);
  });

  it('keeps the highlight on black gloss', async () => {
    expect(Math.max(...(await greysOfBox(0, 0.2, [0.5, 0.75, -0.7])))).toBeGreaterThan(100);
  });
});

describe('a light that was stored before there were true colours', () => {
  const { trueColor: _, ...untouched } = lighting.defaults;
  const restored = (changes) => restoreSlice(lighting, { version: 1, value: { ...untouched, ...changes } });
  const BRIGHT = { environment: 'bright-studio', toneMapping: 'khronos' };

  it('gets them if it was left alone', () => {
    expect(lightOf(restored({ backgroundColor: '102030' }))).toEqual(lightOf(lighting.defaults));
  });

  it('keeps its settings and its look if it was adjusted', () => {
    expect(restored({ exposure: 0.7 })).toEqual({ ...untouched, exposure: 0.7, trueColor: false });
    expect(lightOf(restored({ exposure: 0.7 }))).toMatchObject(BRIGHT);
    expect(lightOf(restored({ hdrEnv: 'indoor' }))).toMatchObject({ environment: 'indoor', toneMapping: 'khronos' });
  });

  it('keeps the look of its poster in a live release', () => {
    expect(lightOf(untouched)).toMatchObject(BRIGHT);
  });
});
