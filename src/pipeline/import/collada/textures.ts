// From a `<texture>` to its image, through the sampler and the surface that may stand between.
import { clamp } from '../../images/colour';
import type { MapSpec, Wrap } from '../materials';
import { child, descendants, extraOf, nameOf, textOf, type ColladaFile, type Element } from './file';

const WRAPS = new Map<string, Wrap>([
  ['MIRROR', 'mirror'],
  ['CLAMP', 'clamp'],
  ['BORDER', 'clamp'],
]);

export class Textures {
  private readonly embedded = new Map<Element, Uint8Array>();

  constructor(private readonly file: ColladaFile) {}

  private imageOf(image: Element): Pick<MapSpec, 'references' | 'embedded'> {
    const origin = child(image, 'init_from');
    const path = textOf(child(origin, 'ref') ?? origin);
    const hex = child(origin, 'hex') ?? child(image, 'data');
    const base64 = /^data:[^,]{0,100};base64,/.exec(path)?.[0];
    if (!hex && !base64) return { references: [path || nameOf(image)] };
    const decode = () =>
      base64 ? Buffer.from(path.slice(base64.length), 'base64') : Buffer.from(textOf(hex).replace(/\s+/g, ''), 'hex');
    return { references: [image.attributes.id!], embedded: this.embedded.getOrInsertComputed(image, decode) };
  }

  /** `uvSetOf` resolves the name that the effect has for a UV set. */
  mapOf(effect: Element, texture: Element, uvSetOf: (name: string) => number): MapSpec {
    const { file } = this;
    const parameters = descendants(effect, 'newparam');
    const parameter = (sid: string) => parameters.find(({ attributes }) => attributes.sid === sid);
    const { texture: name = '', texcoord = '' } = texture.attributes;
    const sampler = child(parameter(name), 'sampler2D');
    const surface = textOf(child(sampler, 'source'));
    const id =
      child(sampler, 'instance_image')?.attributes.url ??
      (textOf(child(parameter(surface), 'surface', 'init_from')) || surface || name);
    const image = file.find('image', id);

    // Maya's settings for placing a texture, which Max's and Autodesk's exporters write too.
    const setting = (key: string): number | undefined => file.number(extraOf(texture, key));
    const wrapOf = (axis: string, mode: string): Wrap =>
      setting(`mirror${axis}`) ? 'mirror' : (WRAPS.get(textOf(child(sampler, mode))) ?? 'repeat');
    const amount = setting('amount');
    return {
      ...(image ? this.imageOf(image) : { references: [id] }),
      uvSet: uvSetOf(texcoord),
      wrap: [wrapOf('U', 'wrap_s'), wrapOf('V', 'wrap_t')],
      placement: {
        offset: [setting('offsetU') ?? 0, setting('offsetV') ?? 0],
        scale: [setting('repeatU') ?? 1, setting('repeatV') ?? 1],
        rotation: setting('rotateUV') ?? 0,
      },
      ...(amount && { amount: clamp(amount), strength: amount }),
    };
  }
}
