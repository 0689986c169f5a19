// Animation curves, from version 7's objects and from version 6's takes.
import { checkLimit } from '../../limits';
import { allOf, inputsOf, type FbxObject, type FbxScene } from './objects';
import { arrayOf, child, childrenNamed, lengthOf, type FbxRecord, type FbxValue } from './tree';

const TICKS_PER_SECOND = 46_186_158_000;
const CONSTANT = 0x2;
const CUBIC = 0x8;

/** `slopes` are this key's out-tangent and the next key's in-tangent. Without them, interpolation is linear. */
interface Key {
  time: number;
  value: number;
  held?: boolean;
  slopes?: [number, number];
}

export type Curve = Key[];

export interface Take {
  name: string;
  /** In seconds, if the file gives it. */
  span?: [number, number];
  /** For each object and property, the curves of x, y and z, or of its one number. */
  curves: Map<FbxObject, Record<string, (Curve | undefined)[]>>;
  layered?: boolean;
}

export function valueAt(curve: Curve, time: number): number {
  let low = 0;
  let high = curve.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (curve[middle]!.time <= time + 1e-9) low = middle;
    else high = middle - 1;
  }
  const from = curve[low]!;
  const to = curve[low + 1];
  if (!to || from.held || time <= from.time) return from.value;
  const span = to.time - from.time;
  const t = (time - from.time) / (to.time - from.time);
  if (!from.slopes) return from.value + (to.value - from.value) * t;
  return (
    from.value +
    (to.value - from.value) * t * t * (3 - 2 * t) +
    span * t * (1 - t) * (from.slopes[0] * (1 - t) - from.slopes[1] * t)
  );
}

function curveOfObject({ record }: FbxObject): Curve {
  const [times, values, flags, data, counts] = [
    'KeyTime',
    'KeyValueFloat',
    'KeyAttrFlags',
    'KeyAttrDataFloat',
    'KeyAttrRefCount',
  ].map((name) => arrayOf(record, name)) as [ArrayLike<number>, ...ArrayLike<number>[]];
  // The text form writes these floats as the integers that have their bits.
  const slope = (at: number): number =>
    (data instanceof Float32Array ? data[at] : new Float32Array(Int32Array.of(data![at] ?? 0).buffer)[0]) || 0;
  let shape = 0;
  let left = counts![0] ?? Infinity;
  return Array.from(times, (ticks, at): Key => {
    while (left-- <= 0) left = counts![++shape] ?? Infinity;
    const flag = flags![shape] ?? 0;
    return {
      time: ticks / TICKS_PER_SECOND,
      value: values![at] ?? 0,
      held: (flag & CONSTANT) > 0,
      slopes: flag & CUBIC ? [slope(shape * 4), slope(shape * 4 + 1)] : undefined,
    };
  });
}

function takeOfStack(stack: FbxObject): Take {
  const curves: Take['curves'] = new Map();
  const layers = inputsOf(stack, 'AnimationLayer');
  for (const node of layers[0] ? inputsOf(layers[0], 'AnimationCurveNode') : []) {
    const curveOf = (part: string): Curve | undefined => {
      const curve = node.inputs.find(({ property }) => property === `d|${part}`)?.object;
      return curve && curveOfObject(curve);
    };
    const axes = ['X', 'Y', 'Z'].map(curveOf);
    for (const { object, property } of node.outputs) {
      const isMove = object.type === 'Model' && property.startsWith('Lcl ');
      // Up to version 7.1, a blend shape's percentage is a property of its mesh, under the shape's name.
      const isShape = property === 'DeformPercent' || (object.type === 'Geometry' && property);
      if (isMove || isShape)
        curves.getOrInsertComputed(object, () => Object.create(null))[property] = isMove ? axes : [curveOf(property)];
    }
  }
  const [start, stop] = ['LocalStart', 'LocalStop'].map(
    (name) => (stack.properties.number(name) ?? 0) / TICKS_PER_SECOND,
  ) as [number, number];
  return {
    name: stack.name,
    span: stop > start ? [start, stop] : undefined,
    curves,
    layered: layers.slice(1).some(({ inputs }) => inputs.length),
  };
}

/** How many numbers follow each letter that says how a version 6 key is shaped. */
const SLOPE_NUMBERS: Record<string, number> = { s: 2, b: 2, p: 2, q: 2, t: 3, d: 1 };
const WEIGHT_NUMBERS: Record<string, number> = { a: 2, l: 1, r: 1 };

function curveOfChannel(channel: FbxRecord | undefined): Curve | undefined {
  const values = child(channel, 'Key')?.values ?? [];
  const version = Number(child(channel, 'KeyVer')?.values[0] ?? 4005);
  const letter = (value: FbxValue | undefined): string =>
    typeof value === 'number' ? String.fromCharCode(value) : String(value);
  const keys: Curve = [];
  for (let at = 0; at + 2 < values.length;) {
    const key: Key = { time: Number(values[at++]) / TICKS_PER_SECOND, value: Number(values[at++]) };
    const mode = letter(values[at++]);
    key.held = mode === 'C';
    if (key.held && version >= 4004) at++;
    if (mode === 'U') {
      const shape = letter(values[at++]);
      key.slopes = shape === 's' || shape === 'b' ? [Number(values[at]), Number(values[at + 1])] : [0, 0];
      at += SLOPE_NUMBERS[shape] ?? 0;
      const weights = 'sb'.includes(shape)
        ? Number(version > 4003)
        : shape === 't'
          ? 0
          : 'pq'.includes(shape)
            ? version > 4004
              ? 2
              : 1
            : Number(shape === 'd' || version > 4004);
      for (let weight = 0; weight < weights; weight++) at += 1 + (WEIGHT_NUMBERS[letter(values[at])] ?? 0);
    }
    keys.push(key);
  }
  const steady = child(channel, 'Default')?.values[0];
  return keys.length ? keys : steady === undefined ? undefined : [{ time: Number.NaN, value: Number(steady) }];
}

function takeOfRecord({ objects }: FbxScene, record: FbxRecord): Take {
  const channel = (parent: FbxRecord | undefined, name: string): FbxRecord | undefined =>
    childrenNamed(parent, 'Channel').find(({ values }) => values[0] === name);
  const curves: Take['curves'] = new Map();
  for (const entry of childrenNamed(record, 'Model')) {
    const model = objects.get(String(entry.values[0]));
    const axes = (name: string): (Curve | undefined)[] =>
      ['X', 'Y', 'Z'].map((axis) => curveOfChannel(channel(channel(channel(entry, 'Transform'), name), axis)));
    if (!model) continue;
    const shapes = [model, ...inputsOf(model, 'Geometry')].flatMap((owner) => childrenNamed(owner.record, 'Shape'));
    const percents = shapes.map(({ values: [name] }) => [name, [curveOfChannel(channel(entry, String(name)))]]);
    curves.set(model, {
      ...(Object.fromEntries(percents) as Record<string, Curve[]>),
      'Lcl Translation': axes('T'),
      'Lcl Rotation': axes('R'),
      'Lcl Scaling': axes('S'),
    });
  }
  const [start = 0, stop = 0] =
    child(record, 'LocalTime')?.values.map((ticks) => Number(ticks) / TICKS_PER_SECOND) ?? [];
  return { name: String(record.values[0]), span: stop > start ? [start, stop] : undefined, curves };
}

export function readTakes(path: string, scene: FbxScene): Take[] {
  // A curve is read once for each use.
  const uses = allOf(scene, 'AnimationCurve').map(
    ({ record, outputs }) => lengthOf(record, 'KeyTime') * outputs.length,
  );
  checkLimit(
    path,
    'animationKeys',
    uses.reduce((sum, keys) => sum + keys, 0),
  );
  const stacks = allOf(scene, 'AnimationStack');
  return stacks.length
    ? stacks.map(takeOfStack)
    : childrenNamed(child(scene.root, 'Takes'), 'Take').map((record) => takeOfRecord(scene, record));
}
