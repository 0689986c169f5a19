import { clamp } from '../../images/colour';
import type { Look, TextureMap } from '../../images/look';
import { summarise } from '../../images/pixels';
import { CLAMP_TO_EDGE, MIRRORED_REPEAT } from '../../images/sampling';
import { dataMap, type ArImage, type ArImages, type DataMap } from '../ar/ar-images';
import { uniformToken, type Attribute, type Prim } from './layer';

const wrapName = (mode: number): Attribute => ({
  type: 'token',
  value: mode === CLAMP_TO_EDGE ? 'clamp' : mode === MIRRORED_REPEAT ? 'mirror' : 'repeat',
});
const float = (value: number): Attribute => ({ type: 'float', value });

/** Every image that a look needs, encoding side by side. A channel that is the same everywhere needs none. */
export async function imagesFor(look: Look, images: ArImages) {
  const grey = async (name: DataMap, plain: number): Promise<ArImage | number> => {
    const { map, channel, level } = dataMap(look, name);
    if (!map) return plain;
    const { mean, varies } = summarise(map.pixels, false, [channel]);
    return varies && level(0) !== level(255) ? images.grey(look, name)! : level(mean[channel] * 255) / 255;
  };
  const [colour, emissive, normal, roughness, metalness, occlusion] = await Promise.all([
    images.colour(look),
    images.emissive(look),
    images.normal(look),
    grey('roughness', look.roughness),
    grey('metalness', look.metalness),
    grey('occlusion', 1),
  ]);
  return { colour, emissive, normal, roughness, metalness, occlusion };
}

/** A UsdPreviewSurface material in the metallic workflow. */
export function materialPrim(
  path: string,
  look: Look,
  images: Awaited<ReturnType<typeof imagesFor>>,
  fileOf: (image: ArImage) => string,
): Prim {
  const shaders: Prim[] = [];
  const shader = (name: string, id: string, attributes: Prim['attributes']): void =>
    void shaders.push({ name, type: 'Shader', attributes: { 'info:id': uniformToken(id), ...attributes } });

  const texture = (
    name: string,
    image: ArImage,
    { mapping }: TextureMap,
    space: 'sRGB' | 'raw',
    more: Prim['attributes'],
  ): string => {
    shader(name, 'UsdUVTexture', {
      'inputs:file': { type: 'asset', value: fileOf(image) },
      'inputs:st': { type: 'float2', connect: `${path}/Coordinates.outputs:result` },
      'inputs:sourceColorSpace': { type: 'token', value: space },
      'inputs:wrapS': wrapName(mapping.wrapS),
      'inputs:wrapT': wrapName(mapping.wrapT),
      ...more,
    });
    return `${path}/${name}.outputs`;
  };
  const rgb: Prim['attributes'] = { 'outputs:rgb': { type: 'float3' } };
  const colourInput = (outputs: string | undefined, value: number[]): Attribute =>
    outputs
      ? { type: 'color3f', connect: `${outputs}:rgb` }
      : { type: 'color3f', value: value.map((channel) => clamp(channel)) };
  const dataInput = (name: DataMap): Attribute => {
    const source = images[name];
    if (typeof source === 'number') return float(source);
    return {
      type: 'float',
      connect: `${texture(name, source, dataMap(look, name).map!, 'raw', { 'outputs:r': { type: 'float' } })}:r`,
    };
  };

  const { maps } = look;
  const seeThrough = images.colour?.seeThrough;
  const colourMap =
    images.colour &&
    texture('colour', images.colour, maps.colour!, 'sRGB', {
      ...rgb,
      'outputs:a': seeThrough ? { type: 'float' } : undefined,
    });
  const colour = colourInput(
    colourMap,
    look.glow.map((glow, at) => glow + look.colour[at]!),
  );
  const unpack: Prim['attributes'] = {
    'inputs:scale': { type: 'float4', value: [2, 2, 2, 1] },
    'inputs:bias': { type: 'float4', value: [-1, -1, -1, 0] },
  };
  const lit: Prim['attributes'] = look.unlit
    ? {
        'inputs:diffuseColor': colourInput(undefined, [0, 0, 0]),
        'inputs:emissiveColor': colour,
        'inputs:roughness': float(1),
        'inputs:metallic': float(1),
      }
    : {
        'inputs:diffuseColor': colour,
        'inputs:emissiveColor': colourInput(
          images.emissive && texture('emissive', images.emissive, maps.emissive!, 'sRGB', rgb),
          look.emissive,
        ),
        'inputs:normal': images.normal && {
          type: 'normal3f',
          connect: `${texture('normal', images.normal, maps.normal!, 'raw', { ...unpack, ...rgb })}:rgb`,
        },
        'inputs:roughness': dataInput('roughness'),
        'inputs:metallic': dataInput('metalness'),
        'inputs:occlusion': dataInput('occlusion'),
        'inputs:clearcoat': look.clearcoat ? float(look.clearcoat) : undefined,
        'inputs:clearcoatRoughness': look.clearcoat ? float(look.clearcoatRoughness) : undefined,
      };

  if (shaders.length)
    shader('Coordinates', 'UsdPrimvarReader_float2', {
      'inputs:varname': { type: 'string', value: 'st' },
      'outputs:result': { type: 'float2' },
    });
  shader('Surface', 'UsdPreviewSurface', {
    ...lit,
    'inputs:opacity': seeThrough ? { type: 'float', connect: `${colourMap}:a` } : float(colourMap ? 1 : look.colour[3]),
    'inputs:opacityThreshold': look.alphaMode === 'MASK' ? float(look.alphaCutoff) : undefined,
    'inputs:useSpecularWorkflow': { type: 'int', value: 0 },
    'outputs:surface': { type: 'token' },
  });
  return {
    name: path.split('/').at(-1)!,
    type: 'Material',
    attributes: { 'outputs:surface': { type: 'token', connect: `${path}/Surface.outputs:surface` } },
    children: shaders,
  };
}
