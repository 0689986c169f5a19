// Files that only their own program opens. Their refusal says how to get a model out of it.
import { baseName, extensionOf, isLitter, withoutExtension } from './files';
import type { Message } from './message';
import { exportMessages } from './messages';

const EXTENSIONS: Record<keyof typeof exportMessages, string[]> = {
  sketchUp: ['skp', 'skb'],
  blender: ['blend', 'blend1'],
  max: ['max'],
  cinema: ['c4d'],
  maya: ['ma', 'mb'],
  solidWorks: ['sldprt', 'sldasm'],
  inventor: ['ipt', 'iam'],
  fusion: ['f3d', 'f3z'],
  cad: ['catpart', 'catproduct', 'prt', 'asm', 'par', 'x_t', 'x_b'],
  rar: ['rar'],
  sevenZip: ['7z'],
};
const KINDS = Object.keys(EXTENSIONS) as (keyof typeof EXTENSIONS)[];
const MAX_ADVICE = 3;

export const CLOSED_EXTENSIONS = Object.values(EXTENSIONS).flat();

/** How to export or repack this file, if it is of a closed format. */
export function exportAdvice(path: string): Message | undefined {
  // An archive in several volumes is numbered after its extension.
  const extension = extensionOf(path.replace(/\.\d{3}$/, ''));
  const kind = KINDS.find((each) => EXTENSIONS[each].includes(extension));
  return kind && !isLitter(path) ? exportMessages[kind]({ file: baseName(path) }) : undefined;
}

/** For files among which there is no model: the advice for the first of each closed format. */
export function exportAdviceAmong(paths: readonly string[]): Message[] {
  const byKind = Map.groupBy(
    paths.flatMap((path) => exportAdvice(path) ?? []),
    ({ code }) => code,
  );
  return [...byKind.values()].slice(0, MAX_ADVICE).map(([first]) => first!);
}

/** The files of a closed format that no model is named after. Each may be a product that would otherwise be missed. */
export function unexportedAmong(paths: readonly string[], modelPaths: readonly string[]): string[] {
  const stemOf = (path: string): string => withoutExtension(baseName(path));
  const exported = new Set(modelPaths.map(stemOf));
  return paths.filter((path) => exportAdvice(path) && !exported.has(stemOf(path)));
}
