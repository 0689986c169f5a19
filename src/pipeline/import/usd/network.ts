// Follows the connections between a material's shaders.
import type { Layer, Value } from './layer';
import { asNumbers, asTexts } from './layer';
import type { Prim } from './prim';

/** Real networks are a few nodes deep. This ends one that feeds itself. */
const MAX_STEPS = 24;
/** The inputs through which MaterialX's nodes pass on an image or coordinates. */
const PASSED_INPUTS = ['in', 'texcoord', 'in1', 'bg', 'fg', 'in2'];

/** What feeds an attribute: a shader's output, or else a value. */
export interface Feed {
  value: Value;
  layer?: Layer;
  shader?: Prim;
  output?: string;
}

export const idOf = (shader: Prim): string =>
  shader.text('info:id') ?? shader.text('info:mdl:sourceAsset:subIdentifier') ?? '';

/** A material and a node graph only hand values on, through their own inputs and outputs. */
export function feedOf(start: Prim, attribute: string): Feed {
  let feed: Feed = { value: null };
  let prim = start;
  let name = attribute;
  for (let step = 0; step < MAX_STEPS; step++) {
    const value = prim.value(name);
    if (value) feed = { value, layer: prim.layerOf(name) };
    const [path = ''] = prim.targets(name);
    const next = path && prim.find(path);
    if (!next) break;
    name = path.slice(path.indexOf('.') + 1);
    if (next.type === 'Shader' && !name.startsWith('inputs:'))
      return { ...feed, shader: next, output: name.replace('outputs:', '') };
    prim = next;
  }
  return feed;
}

export const inputOf = (shader: Prim, name: string): Feed => feedOf(shader, `inputs:${name}`);

export function numbersIn(shader: Prim, name: string): number[] | undefined {
  const numbers = asNumbers(inputOf(shader, name).value);
  const first = numbers && Array.from({ length: Math.min(4, numbers.length) }, (_, at) => numbers[at]!);
  return first?.length && first.every(Number.isFinite) ? first : undefined;
}

export const textIn = (shader: Prim, name: string): string | undefined => asTexts(inputOf(shader, name).value)?.[0];

/** The shaders that lead to an input, the nearest first. Where two join, it follows the first. */
export function chainOf(feed: Feed, isEnd: (shader: Prim) => boolean): Feed[] {
  const chain: Feed[] = [];
  for (let next: Feed | undefined = feed; next?.shader && chain.length < MAX_STEPS;) {
    const { shader }: Feed = next;
    chain.push(next);
    if (isEnd(shader)) break;
    next = PASSED_INPUTS.values()
      .map((name) => inputOf(shader, name))
      .find((each) => each.shader);
  }
  return chain;
}

/** The primvar that a shader reads, if it is a reader. */
export function primvarRead(shader: Prim): string | undefined {
  if (idOf(shader).startsWith('ND_geomcolor')) return 'displayColor';
  return /PrimvarReader|geompropvalue/.test(idOf(shader))
    ? (textIn(shader, 'varname') ?? textIn(shader, 'geomprop') ?? '')
    : undefined;
}
