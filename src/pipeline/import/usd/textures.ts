// What feeds one input of a surface: a number, an image, or a mesh's own values.
import { mat2d } from 'gl-matrix';
import type { MapSpec, Wrap } from '../material-spec';
import { asTexts } from './layer';
import type { Layers } from './layers';
import { chainOf, inputOf, numbersIn, primvarRead, textIn, type Feed } from './network';
import type { Prim } from './prim';

export interface Texture {
  map: MapSpec;
  uvName: string;
  /** A texel's value is `texel * scale + bias`, for red, green, blue and alpha. */
  scale: number[];
  bias: number[];
  /** Only if the file states it. */
  space?: 'sRGB' | 'raw';
}

export interface Input {
  /** Where there is a texture, this is what to use without it. */
  numbers?: number[];
  texture?: Texture;
  primvar?: string;
}

const CHANNELS = ['r', 'g', 'b', 'a'] as const;

const WRAPS = new Map<string | undefined, Wrap>([
  ['clamp', 'clamp'],
  ['black', 'clamp'],
  ['constant', 'clamp'],
  ['mirror', 'mirror'],
]);

/** All the transforms between a texture and its coordinates, as one. */
function placementOf(shaders: Prim[]): MapSpec['placement'] {
  const matrix = mat2d.identity([0, 0, 0, 0, 0, 0]);
  for (const [at, shader] of shaders.entries()) {
    // The first is the texture itself, whose `scale` is of its colours.
    const [u = 0, v = 0] = numbersIn(shader, at ? 'translation' : 'uvoffset') ?? [];
    const [scaleU = 1, scaleV = scaleU] =
      (at ? (numbersIn(shader, 'scale') ?? numbersIn(shader, 'in2')) : numbersIn(shader, 'uvtiling')) ?? [];
    mat2d.translate(matrix, matrix, at ? [u, v] : [-u, -v]);
    mat2d.rotate(matrix, matrix, ((numbersIn(shader, 'rotation')?.[0] ?? 0) * Math.PI) / 180);
    mat2d.scale(matrix, matrix, [scaleU, scaleV]);
  }
  const [a = 1, b = 0, c = 0, d = 1, ...offset] = matrix;
  const rotation = Math.atan2(b, a);
  return { offset, rotation, scale: [Math.hypot(a, b), d * Math.cos(rotation) - c * Math.sin(rotation)] };
}

function mapOf(layers: Layers, { value, layer }: Feed): MapSpec | undefined {
  const asset = asTexts(value)?.[0];
  return asset && layer ? { references: [layers.reference(layer, asset)], from: layers.root.path } : undefined;
}

function textureOf(layers: Layers, shader: Prim, output: string | undefined): Texture | undefined {
  const map = mapOf(layers, inputOf(shader, 'file'));
  if (!map) return undefined;
  const coordinates = [inputOf(shader, 'st'), inputOf(shader, 'texcoord')].find((feed) => feed.shader);
  const upstream = chainOf(coordinates ?? { value: null }, (each) => primvarRead(each) !== undefined).map(
    (feed) => feed.shader!,
  );
  const wrapOf = (...names: string[]): Wrap =>
    WRAPS.get(names.map((name) => textIn(shader, name)).find(Boolean)) ?? 'repeat';
  const four = (name: string, rest: number): number[] =>
    [0, 1, 2, 3].map((at) => numbersIn(shader, name)?.[at] ?? rest);
  return {
    map: {
      ...map,
      channel: CHANNELS.find((channel) => channel === output),
      placement: placementOf([shader, ...upstream]),
      wrap: [wrapOf('wrapS', 'uaddressmode'), wrapOf('wrapT', 'vaddressmode')],
    },
    uvName: upstream.map(primvarRead).at(-1) ?? '',
    scale: four('scale', 1),
    bias: four('bias', 0),
    space: (['sRGB', 'raw'] as const).find((space) => space === textIn(shader, 'sourceColorSpace')),
  };
}

/** What a shader with no image gives. Xcode's converter wrote a `default`, with zeros for an input that is not used. */
function valueOf(shader: Prim, channel: string | undefined): number[] | undefined {
  const given = numbersIn(shader, 'default');
  const value =
    ['value', 'fallback', 'in', 'in1'].map((each) => numbersIn(shader, each)).find(Boolean) ??
    (given?.slice(0, 3).some(Boolean) ? given : undefined);
  const at = CHANNELS.findIndex((each) => each === channel);
  return at < 0 ? value : value?.slice(at, at + 1);
}

export function readInput(layers: Layers, surface: Prim, name: string): Input {
  const feed = inputOf(surface, name);
  const numbers = numbersIn(surface, name);
  // MDL's shaders take an image's name in place of a connection.
  const named = mapOf(layers, feed);
  if (named) return { texture: { map: named, uvName: '', scale: [1, 1, 1, 1], bias: [0, 0, 0, 0] } };

  const hasFile = (shader: Prim): boolean => shader.setting('inputs:file', 'type') !== undefined;
  const chain = chainOf(feed, hasFile);
  const { shader, output } = chain.at(-1) ?? {};
  if (!shader) return { numbers };
  // MaterialX picks a channel in a node of its own.
  const picked = chain.flatMap((each) => {
    const index =
      numbersIn(each.shader!, 'index')?.[0] ?? 'xyzwrgba'.indexOf(/^out(.)$/.exec(each.output ?? '')?.[1] ?? '-');
    return index >= 0 ? 'rgba'[index % 4]! : [];
  });
  const channel = picked[0] ?? output;
  const texture = hasFile(shader) ? textureOf(layers, shader, channel) : undefined;
  return {
    numbers: (texture ? undefined : valueOf(shader, channel)) ?? numbers,
    texture,
    primvar: primvarRead(shader),
  };
}
