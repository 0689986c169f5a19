// Finds the image behind a material's input. It may lie several nodes down, as in a colour correction of a bitmap.
import type { Rgb } from '../../../images/colour';
import type { MapSpec, Wrap } from '../../material-spec';
import { allOf, inputsOf, type FbxObject, type FbxScene } from '../objects';
import { child, textOf, type FbxRecord } from '../tree';
import { Parameters, plainName } from './parameters';

/** What feeds an input: an image, a plain colour, or neither if it is a pattern that the renderer computes. */
export interface Feed {
  map?: MapSpec;
  colour?: Rgb;
  /** Some node on the way does what glTF cannot. */
  simplified?: boolean;
}

/** Inputs that steer a node, and are not its picture. */
const STEERING = /mask|amount|distort|^uvw?$|^pos$/;
/** Max's value of `rewireMode` in a colour correction. */
const REWIRE_INVERT = 2;

const fileNames = (record: FbxRecord): string[] =>
  ['RelativeFilename', 'FileName', 'Filename'].map((name) => textOf(record, name)).filter(Boolean);

function contentOf({ record }: FbxObject): Uint8Array | undefined {
  const chunks = (child(record, 'Content')?.values ?? []).flatMap((value) =>
    value instanceof Uint8Array ? [value] : typeof value === 'string' ? [Buffer.from(value, 'base64')] : [],
  );
  return chunks.some(({ length }) => length) ? Buffer.concat(chunks) : undefined;
}

function placementOf({ fromBlender }: FbxScene, { properties }: FbxObject, extra: Parameters): MapSpec['placement'] {
  const offset = extra.numbers('uvwoffset') ?? properties.vector('Translation') ?? [];
  const scale = extra.numbers('uvwscale') ?? extra.numbers('tiling') ?? properties.vector('Scaling') ?? [];
  const angle = extra.number('wangle') ?? properties.vector('Rotation')?.[2] ?? 0;
  // Blender writes the size of one repeat, and the opposite turn in radians.
  return fromBlender
    ? { offset, scale: scale.map((size) => 1 / (size || 1)), rotation: -angle }
    : { offset, scale, rotation: (angle * Math.PI) / 180 };
}

function imageOf(scene: FbxScene, texture: FbxObject, extra: Parameters, uvSetNames: string[]): MapSpec | undefined {
  const { properties } = texture;
  const videos = inputsOf(texture, 'Video');
  const named = [texture, ...videos].flatMap(({ record }) => fileNames(record));
  // V-Ray's, Corona's and OSL's bitmaps name their file in a parameter.
  const references = [...new Set([...named, extra.text('hdrimapname', 'filename') ?? []].flat())];
  // An image that is used twice is embedded once.
  const twins = references.length
    ? allOf(scene, 'Video').filter(({ record }) => fileNames(record).some((name) => references.includes(name)))
    : [];
  const embedded = [...videos, ...twins].reduce<Uint8Array | undefined>(
    (found, video) => found ?? contentOf(video),
    undefined,
  );
  if (!references.length && !embedded) return undefined;
  const wrapOf = (name: string): Wrap => (properties.number(name) === 1 ? 'clamp' : 'repeat');
  return {
    references,
    embedded,
    uvSet: Math.max(0, uvSetNames.indexOf(String(properties.get('UVSet')?.[0]))),
    placement: placementOf(scene, texture, extra),
    wrap: [wrapOf('WrapModeU'), wrapOf('WrapModeV')],
  };
}

/** Max's Normal Bump, VRayNormalMap and CoronaNormal wrap a normal map, with a height map beside it. */
function throughBumpNode(map: MapSpec, input: string, extra: Parameters): MapSpec | undefined {
  const scaled = (...names: string[]): number => (map.strength ?? 1) * (extra.number(...names) ?? 1);
  if (/^(bumpmap|additionalbump)$/.test(input))
    return { ...map, strength: scaled('bumpmapmultiplier', 'bumpspin', 'additionalbumpstrength') };
  if (input !== 'normalmap') return undefined;
  const strength = scaled('normalmapmultiplier', 'multspin', 'multiplier');
  return { ...map, kind: 'normal', strength, inverted: extra.number('flipgreen') ? !map.inverted : map.inverted };
}

export function feedOf(scene: FbxScene, start: FbxObject, uvSetNames: string[]): Feed {
  const seen = new Set<FbxObject>();
  function follow(node: FbxObject, depth: number): Feed {
    if (seen.has(node) || depth > 50) return {};
    seen.add(node);
    const extra = new Parameters(node.properties);
    const image = imageOf(scene, node, extra, uvSetNames);
    if (image) return { map: image };

    const inputs = node.inputs
      .map(({ object, property }) => ({ object, name: plainName(property) }))
      .filter(({ object, name }) => object.type.endsWith('Texture') && !STEERING.test(name) && extra.usesMap(name))
      // A falloff's first map is the one seen head on.
      .toSorted((a, b) => Number(/^(normalmap|map1)$/.test(b.name)) - Number(/^(normalmap|map1)$/.test(a.name)));
    let colour: Rgb | undefined;
    for (const { object, name } of inputs) {
      const feed = follow(object, depth + 1);
      colour ??= feed.colour;
      if (!feed.map) continue;
      const bump = throughBumpNode(feed.map, name, extra);
      const inverts = extra.number('rewiremode') === REWIRE_INVERT || extra.number('invert', 'invertcolors') === 1;
      const passes = bump ?? (inverts || node.type === 'LayeredTexture' || extra.has('outputchannelindex'));
      return {
        map: bump ?? (inverts ? { ...feed.map, inverted: !feed.map.inverted } : feed.map),
        simplified: feed.simplified || inputs.length > 1 || !passes,
      };
    }
    const plain = inputs.length ? undefined : extra.colour('color');
    return { colour: colour ?? plain ?? extra.colour('color1'), simplified: !plain };
  }
  return follow(start, 0);
}
