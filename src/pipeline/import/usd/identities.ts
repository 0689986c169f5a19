import { Numbering } from '../../export/usdz/crate-values';

/** Numbers what it is shown. Instances read the very same arrays, so their keys come out equal. */
export class Identities extends Numbering<unknown> {
  /** A key for plain data, in which a list of numbers counts by its identity. */
  keyOf(data: unknown): string {
    return JSON.stringify(data, (_, value: unknown) =>
      ArrayBuffer.isView(value) || (Array.isArray(value) && typeof value[0] === 'number') ? this.of(value) : value,
    );
  }
}
