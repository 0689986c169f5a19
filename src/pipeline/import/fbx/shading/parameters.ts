// 3ds Max and Maya store a renderer's own material or map as extra properties, such as `3dsMax|basic|diffuse`.
import type { Rgb } from '../../../images/colour';
import { Properties } from '../objects';

/** `3dsMax|maps|texmap_diffuse` and `3dsMax|CoronaMtlPb|texmapDiffuse` both become `texmapdiffuse`. */
export const plainName = (property: string): string => property.split('|').at(-1)!.toLowerCase().replace(/[_ ]/g, '');

/** The extra properties by their plain names. Each method takes the names that tools give to one thing. */
export class Parameters {
  private readonly values = new Properties(undefined);

  constructor(own: Properties | undefined) {
    for (const [name, values] of [...(own?.template ?? []), ...(own ?? [])])
      if (name.includes('|') && values.length) this.values.set(plainName(name), values);
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.values.has(name));
  }

  number(...names: string[]): number | undefined {
    return names.map((name) => this.values.number(name)).find((value) => value !== undefined);
  }

  colour(...names: string[]): Rgb | undefined {
    return names.map((name) => this.values.vector(name)).find(Boolean);
  }

  numbers(name: string): number[] | undefined {
    const numbers = this.values.get(name)?.map(Number);
    return numbers?.every(Number.isFinite) ? numbers : undefined;
  }

  text(...names: string[]): string | undefined {
    return names
      .map((name) => this.values.get(name)?.[0])
      .find((value): value is string => typeof value === 'string' && value !== '');
  }

  /** A switch that the file does not hold is on. */
  isOn(...names: string[]): boolean {
    return this.number(...names) !== 0;
  }

  /** Whether the map in an input is switched on. */
  usesMap(input: string): boolean {
    return this.isOn(
      `${input}on`,
      `${input}enabled`,
      input.replace(/^texmap|$/, 'texmapon'),
      `use${input.replace(/^tex/, '')}`,
    );
  }

  /** The share that the map in an input has. V-Ray counts in percent, and Corona from 0 to 1. */
  mapAmount(input: string): number | undefined {
    if (!input.includes('texmap')) return undefined;
    const percent = this.number(`${input}multiplier`);
    return percent === undefined ? this.number(input.replace('texmap', 'mapamount')) : percent / 100;
  }
}
