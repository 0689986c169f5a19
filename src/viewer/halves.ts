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

export function reportUse(host: Host, use: Use, variant: number): void {
  for (const { plugin, onUse } of HALVES) if (!host.release.off?.includes(plugin)) onUse?.(host, use, variant);
}
