/** The bits of the nearest 16-bit float. */
export function toHalf(value: number): number {
  const size = Math.min(Math.abs(value), 65504);
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  // Rounding may carry into the exponent, which is still right.
  return (value < 0 ? 0x8000 : 0) + ((exponent + 14) << 10) + Math.round((size / 2 ** exponent) * 1024);
}
