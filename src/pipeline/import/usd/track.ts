import { quat, type ReadonlyQuat } from 'gl-matrix';
import { asNumbers, type Numbers, type Samples, type Timing, type Value } from './layer';

export const slice = (values: Numbers, index: number, width: number): number[] =>
  Array.from({ length: width }, (_, at) => values[index * width + at] ?? NaN);

/** An attribute's samples, in the time codes of the whole scene. */
export class Track {
  constructor(
    private readonly samples: Samples,
    private readonly timing: Timing,
  ) {}

  get length(): number {
    return this.samples.times.length;
  }

  get times(): number[] {
    return Array.from(this.samples.times, (_, index) => this.timeOf(index));
  }

  heldAt(time: number): Value {
    return this.samples.valueAt(this.indexAt(time));
  }

  /** Between two samples, quaternions turn and other numbers move in a line. */
  numbersAt(time: number, isRotation = false): Numbers | undefined {
    const index = this.indexAt(time);
    const from = asNumbers(this.samples.valueAt(index));
    const share = (time - this.timeOf(index)) / (this.timeOf(index + 1) - this.timeOf(index));
    const to = share > 1e-9 ? asNumbers(this.samples.valueAt(index + 1)) : undefined;
    if (!from || from.length !== to?.length) return from;
    if (!isRotation) return Array.from(from, (value, at) => value + (to[at]! - value) * share);
    const turnOf = (values: Numbers, at: number) => slice(values, at, 4) as unknown as ReadonlyQuat;
    return Array.from({ length: from.length / 4 }).flatMap((_, at) => [
      ...quat.slerp([0, 0, 0, 1], turnOf(from, at), turnOf(to, at), share),
    ]);
  }

  private timeOf(index: number): number {
    return this.samples.times[index]! * this.timing.scale + this.timing.offset;
  }

  /** The last sample that is not after `time`, or else the first. */
  private indexAt(time: number): number {
    let next = 0;
    for (let end = this.length; next < end;) {
      const middle = (next + end) >> 1;
      if (this.timeOf(middle) > time) end = middle;
      else next = middle + 1;
    }
    return Math.max(0, next - 1);
  }
}
