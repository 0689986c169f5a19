export type Rgb = [number, number, number];
export type Rgba = [number, number, number, number];

export const clamp = (value: number, min = 0, max = 1): number => Math.min(max, Math.max(min, value));

export const WHITE: Rgb = [1, 1, 1];

export const times = <T extends Rgb | undefined>(colour: T, factor: number | Rgb = 1): T =>
  colour?.map((value, at) => value * (typeof factor === 'number' ? factor : factor[at]!)) as T;

export const mix = (from: Rgb, to: Rgb, share: number): Rgb =>
  from.map((value, at) => value + (to[at]! - value) * share) as Rgb;

/** How bright a linear colour looks. */
export const luminance = (colour: readonly number[]): number =>
  0.2126 * colour[0]! + 0.7152 * colour[1]! + 0.0722 * colour[2]!;

export const toLinear = (srgb: number): number => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);
export const toSrgb = (linear: number): number =>
  linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;

/** Tables, for the loops that run once a pixel. */
export const LINEAR_OF_BYTE = Float32Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));
const STEPS = 8191;
const BYTE_OF_LINEAR = Uint8Array.from({ length: STEPS + 1 }, (_, step) => Math.round(toSrgb(step / STEPS) * 255));

export const srgbByte = (linear: number): number => BYTE_OF_LINEAR[(clamp(linear) * STEPS + 0.5) | 0]!;

/** Reads `rrggbb`, with or without `#`, as linear light. */
export function linearOfHex(hex: string): Rgb {
  const digits = hex.replace('#', '');
  return [0, 2, 4].map((at) => LINEAR_OF_BYTE[Number.parseInt(digits.slice(at, at + 2), 16)] ?? 1) as Rgb;
}

/** The first three numbers of linear light as `rrggbb`. */
export const hexOfLinear = (linear: readonly number[]): string =>
  Buffer.from(linear.slice(0, 3).map((value) => Math.round(toSrgb(clamp(value)) * 255))).toString('hex');
