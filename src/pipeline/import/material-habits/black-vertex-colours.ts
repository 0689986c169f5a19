// Tools add a set of vertex colours that nobody painted, and do not show it. Here it would blacken the material.
import type { Accessor, Document, Material } from '@gltf-transform/core';
import { floatsOf } from '../../geometry/primitives';
import { clamp } from '../../images/colour';
import { originOf, PLAIN_GREY } from '../materials';
import type { Source } from '../source';
import { partsOf, type Part } from './parts';

/** In linear light: under one step of a byte. */
const BLACK = 0.0003;
const WHITE = 0.99;

type Paint = 'black' | 'white' | 'painted';

function paintOf(colours: Accessor, blends: boolean): Paint {
  const values = floatsOf(colours);
  const width = colours.getElementSize();
  let black = true;
  let white = true;
  for (let at = 0; at < values.length && (black || white); at++) {
    // Black that fades out is a painted shadow.
    if (at % width === 3) black &&= !blends || values[at] === values[3];
    else {
      black &&= values[at]! <= BLACK;
      white &&= values[at]! >= WHITE;
    }
  }
  return black ? 'black' : white ? 'white' : 'painted';
}

/** Nobody gives a part a texture or a hue, and then paints all of it black. */
function hasOwnLook(material: Material | null): boolean {
  const colour = material?.getBaseColorFactor().slice(0, 3) ?? [1];
  return Boolean(material?.getBaseColorTexture()) || Math.max(...colour) - Math.min(...colour) > 0.05;
}

export function dropBlackVertexColours(source: Source, document: Document): void {
  const coloured = partsOf(document).filter(({ primitive }) => primitive.getAttribute('COLOR_0'));
  const { black = [], painted = [] } = Object.groupBy(coloured, ({ primitive }) =>
    paintOf(primitive.getAttribute('COLOR_0')!, (primitive.getMaterial()?.getAlphaMode() ?? 'OPAQUE') !== 'OPAQUE'),
  );
  const underPaint = new Set(painted.map(({ primitive }) => primitive.getMaterial()));
  const isUnpainted = ({ primitive }: Part): boolean =>
    !painted.length || (!underPaint.has(primitive.getMaterial()) && hasOwnLook(primitive.getMaterial()));

  for (const { mesh, primitive } of black.filter(isUnpainted)) {
    const material = primitive.getMaterial();
    if (!source.follows('blackVertexColours', mesh.getName() || material?.getName() || source.name)) continue;
    for (const owner of [primitive, ...primitive.listTargets()]) owner.setAttribute('COLOR_0', null);
    const spec = material && originOf(material)?.spec;
    if (!spec?.vertexColoured || material!.getBaseColorTexture()) continue;
    const [red, green, blue] = spec.colour ?? PLAIN_GREY;
    material!.setBaseColorFactor([clamp(red), clamp(green), clamp(blue), material!.getAlpha()]);
  }
}
