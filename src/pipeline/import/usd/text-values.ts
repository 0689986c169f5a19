// The values of a text layer. Each is passed over at first, and read only if the picture needs it.
import { once, tupleLength, type Samples, type Value } from './layer';
import { Scanner } from './text-scanner';

/** Shorter lists take less memory as plain arrays. */
const MIN_TYPED_LENGTH = 17;

/** One item, or a list of them in square brackets. `None` is the empty list. */
export function readList<T>(scanner: Scanner, read: () => T): T[] {
  if (scanner.peek() === 'N' && scanner.word()) return [];
  if (!scanner.take('[')) return [read()];
  const items: T[] = [];
  while (!scanner.take(']')) {
    scanner.file.budget.spend('records');
    items.push(read());
    scanner.take(',');
  }
  return items;
}

function readNumbers(scanner: Scanner, type: string, end: number, room: number): Value {
  // Positions keep their digits, since the model may lie far from the origin.
  const storage = /^u?int/.test(type)
    ? Int32Array
    : /^(point|double|matrix|quatd)/.test(type)
      ? Float64Array
      : Float32Array;
  scanner.file.budget.spend('decodedBytes', room * storage.BYTES_PER_ELEMENT);
  const values: number[] | InstanceType<typeof storage> = room < MIN_TYPED_LENGTH ? [] : new storage(room);
  const count = scanner.numbers(end, values, room, tupleLength(type));
  // The text has a quaternion's real part first.
  for (let at = 0; type.startsWith('quat') && at + 3 < count; at += 4) {
    const real = values[at]!;
    values.copyWithin(at, at + 1, at + 4)[at + 3] = real;
  }
  return Array.isArray(values) ? values : values.subarray(0, count);
}

export function lazyValue(scanner: Scanner, type: string): () => Value {
  const isBlocked = scanner.peek() === 'N';
  const { file, at: start } = scanner;
  const room = scanner.skipValue() + 1;
  const end = scanner.at;
  return once(() => {
    if (isBlocked) return null;
    const own = new Scanner(file, start);
    return /^(token|string|asset)/.test(type) ? readList(own, () => own.quoted()) : readNumbers(own, type, end, room);
  });
}

export function lazySamples(scanner: Scanner, type: string): () => Samples {
  const { file, at: start } = scanner;
  scanner.skipValue();
  return once(() => {
    const own = new Scanner(file, start);
    const samples: { time: number; value: () => Value }[] = [];
    own.expect('{');
    while (!own.take('}')) {
      file.budget.spend('records');
      samples.push({ time: own.time(), value: lazyValue(own, type) });
      own.take(',');
    }
    samples.sort((a, b) => a.time - b.time);
    return { times: samples.map(({ time }) => time), valueAt: (index) => samples[index]!.value() };
  });
}
