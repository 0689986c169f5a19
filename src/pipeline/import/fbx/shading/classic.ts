// FBX's own Phong and Lambert materials, which each exporter fills in its own way.
import { times, toLinear, type Rgb } from '../../../images/colour';
import { glassOf, metalOfPhong, roughnessOfShininess } from '../../materials';
import type { Properties } from '../objects';
import { greyOf, type Shading } from './shading';

/**
 * Maya writes a factor of 1 and puts the transparency in the colour. Max does the opposite, and others write
 * the factor alone. The file's template is no statement: it has a black colour and an opacity of 1.
 */
function opacityOf(own: Properties, fromBlender: boolean): number {
  const stated = new Set(own.keys());
  const opacity = stated.has('Opacity') ? own.number('Opacity') : undefined;
  if (opacity !== undefined && opacity > 0 && opacity < 1) return opacity;
  const factor = own.number('TransparencyFactor') ?? own.number('TransparentFactor') ?? 0;
  const tint = greyOf(own.vector('TransparentColor')) ?? 0;
  // Blender writes the base colour there.
  if (factor > 0 && factor < 1) return 1 - factor * (fromBlender ? 1 : tint || 1);
  if (factor <= 0 || (opacity ?? 0) >= 1) return 1;
  const clear = fromBlender ? 1 : Math.min(tint, 1);
  // Some tools write full transparency and mean none, so it counts only if the opacity agrees.
  return clear < 1 || opacity === 0 ? 1 - clear : 1;
}

export function classicShading(
  own: Properties,
  fromBlender: boolean,
  mapped: { colour: boolean; opacity: boolean },
): Shading {
  const colour = (name: string): Rgb | undefined =>
    fromBlender ? own.vector(name) : (own.vector(name)?.map(toLinear) as Rgb | undefined);
  const shininess = own.number('ShininessExponent') ?? own.number('Shininess');
  const opacity = opacityOf(own, fromBlender);
  const diffuse = colour('DiffuseColor') ?? colour('Diffuse');
  return {
    colour: diffuse,
    emissive: times(colour('EmissiveColor'), own.number('EmissiveFactor')),
    opacity: opacity || 1,
    roughness:
      shininess === undefined
        ? undefined
        : fromBlender
          ? 1 - Math.sqrt(Math.max(0, shininess)) / 10
          : roughnessOfShininess(shininess),
    metalness: fromBlender ? own.number('ReflectionFactor') : 0,
    ...(opacity === 1 && !mapped.colour && metalOfPhong(diffuse, colour('SpecularColor'))),
    ...(!opacity && !mapped.opacity && glassOf(fromBlender ? diffuse : colour('TransparentColor'))),
  };
}
