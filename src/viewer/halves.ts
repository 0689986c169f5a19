import type { Vector } from '../contracts/facts';
import { slicesOf, type Release, type ReleaseVariant } from '../contracts/release';
import type { Host } from './host';
import type { Use, ViewerHalf } from './kit';

type Half = ViewerHalf<unknown>;

/** They are part of the engine: most draw the first frame, and the others weigh about as much as a request for each. */
export const HALVES = Object.entries(
  import.meta.glob<Half | Half[]>('../plugins/*/viewer.ts', { import: 'default', eager: true }),
).flatMap(([path, halves]) => [halves].flat().map((half) => ({ ...half, plugin: path.split('/')[2]! })));

export const valueOf = ({ slice = '' }: Half, release: Release, variant: ReleaseVariant): unknown =>
  slicesOf(release, variant)[slice]?.value;

const isOn = ({ off }: Release, plugin: string): boolean => !off?.includes(plugin);

/** Whether a release gets a half's control. */
export const isOffered = (half: (typeof HALVES)[number], release: Release): boolean =>
  half.slice ? release.variants.some((variant) => valueOf(half, release, variant)) : isOn(release, half.plugin);

export function statedSizeOf(release: Release, variant: ReleaseVariant): Vector | undefined {
  const half = HALVES.find(({ statedSize }) => statedSize);
  const value = half && valueOf(half, release, variant);
  return value ? half.statedSize!(value) : undefined;
}

export function reportUse(host: Host, use: Use, variant: number): void {
  for (const { plugin, onUse } of HALVES) if (isOn(host.release, plugin)) onUse?.(host, use, variant);
}
