import { defineBake } from '../../pipeline/bake';
import { dropNeedlessAlpha, limitTextures, limitTriangles } from '../../pipeline/audit/remedies';
import { limits } from './model';

export default defineBake({
  slice: limits,
  // Last, so that the limits cover uploaded textures too, and hidden parts do not count.
  order: 1000,
  async apply(document, value) {
    await limitTextures(document, Number(value.maxTextureSide) || Infinity, value.powerOfTwoTextures);
    await limitTriangles(document, Number(value.maxTriangles) || Infinity);
    if (value.dropNeedlessAlpha) await dropNeedlessAlpha(document);
  },
});
