import { release } from '../geometry/corners';

type Numbers = Float64Array | Float32Array | Int32Array;

/** A list that grows, at a fraction of a plain array's memory. */
export class NumberList<T extends Numbers> {
  length = 0;
  private values: T;

  constructor(
    private readonly Type: new (length: number) => T,
    capacity = 16,
  ) {
    this.values = new Type(Math.max(1, capacity));
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new this.Type(this.length * 2);
      larger.set(this.values);
      release(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }

  at(index: number): number {
    return this.values[index] ?? 0;
  }

  /** Not a copy: it is good until the list next grows. */
  get array(): T {
    return this.values.subarray(0, this.length) as T;
  }

  /** Adds `value` until the list has `length` numbers. */
  fillTo(length: number, value: number): void {
    while (this.length < length) this.push(value);
  }
}
