// Figures in words, by language.

export function formatBytes(count: number, language: string): string {
  const [unit, size] = count < 1e6 ? ['kilobyte', 1e3] : count < 1e9 ? ['megabyte', 1e6] : ['gigabyte', 1e9];
  const value = count / size;
  return value.toLocaleString(language, { style: 'unit', unit, maximumFractionDigits: value < 10 ? 1 : 0 });
}

/** Lengths in metres, as `W × H × D` in the unit that suits them. */
export function formatSides(sides: readonly number[], language: string): string {
  const largest = Math.max(...sides);
  const [unit, factor] = largest < 0.1 ? ['millimeter', 1000] : largest < 10 ? ['centimeter', 100] : ['meter', 1];
  const style = (at: number): Intl.NumberFormatOptions => ({
    maximumFractionDigits: 1,
    ...(at === sides.length - 1 && { style: 'unit', unit }),
  });
  return sides.map((side, at) => (side * factor).toLocaleString(language, style(at))).join(' × ');
}
