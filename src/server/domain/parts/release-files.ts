import type { Part, PresentedSlices, Release, ReleaseFiles, SceneFiles } from '../../../contracts/release';
import { possibleFiles } from '../../../core';
import { SHIPPED_SLICES } from '../../platform/plugins/shipped-models';

/** The files that Publish made for a variant. */
export function filesOfParts(parts: ReleaseFiles | SceneFiles): string[] {
  const entries = (Object.values(parts) as (Part | Part[] | SceneFiles | undefined)[]).flat();
  return entries.flatMap((entry) => (!entry ? [] : 'file' in entry ? entry.file : filesOfParts(entry)));
}

/**
 * A release's parts, and the uploaded files that its slices show. `undeclared` gives those of a slice that this build
 * no longer has.
 */
export function filesOfRelease(
  { slices, variants }: Pick<Release, 'slices' | 'variants'>,
  undeclared = possibleFiles,
): string[] {
  const shownBy = (presented: PresentedSlices = {}): string[] =>
    Object.entries(presented).flatMap(([key, { value }]) => {
      const slice = SHIPPED_SLICES.find((each) => each.key === key);
      return slice ? (slice.files?.({ ...slice.defaults, ...value }) ?? []) : undeclared(value);
    });
  const ofVariants = variants.flatMap((variant) => [...filesOfParts(variant.parts), ...shownBy(variant.slices)]);
  return [...new Set([...shownBy(slices), ...ofVariants])];
}
