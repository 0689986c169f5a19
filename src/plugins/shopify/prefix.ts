import { withoutLastSlashes } from './contract/shopify';

/**
 * The field's value after a keystroke. A trailing slash is removed as it is typed, but a path needs its slashes, so
 * a `held` slash is put back when another character follows it.
 */
export function typedPrefix(before: string, typed: string, held: boolean): { prefix: string; held: boolean } {
  const continues = held && typed.length === before.length + 1 && typed.startsWith(before);
  const meant = continues ? `${before}/${typed.at(-1)}` : typed;
  const prefix = withoutLastSlashes(meant);
  return { prefix, held: prefix !== meant };
}
