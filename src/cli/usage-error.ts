/** The command line is wrong, not a file. It ends with the usage and exit code 2. */
export class UsageError extends Error {}

export function oneOf<T extends string>(flag: string, value: string | undefined, allowed: readonly T[]): T | undefined {
  const chosen = allowed.find((each) => each.toLowerCase() === value?.toLowerCase());
  if (value !== undefined && !chosen) throw new UsageError(`--${flag} takes ${allowed.join(', ')}, not "${value}"`);
  return chosen;
}
