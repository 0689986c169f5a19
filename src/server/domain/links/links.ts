import type { Publication } from '../../../contracts/model';
import type { Part, Release } from '../../../contracts/release';

type Named = Pick<Release, 'companyId' | 'modelId'>;

export function partPath({ companyId, modelId }: Named, part: Part): string {
  return `/cdn/${companyId}/${modelId}/parts/${part.file}`;
}

/** A viewer link in the specification's form. `page` comes from `viewerPage`. */
export function viewerLink(page: string, { companyId, modelId }: Named, variant: number): string {
  return `${page}?${new URLSearchParams({ userUuid: companyId, uuid: modelId, variant: String(variant), type: 'glb' })}`;
}

/** The link and files are those of variant 0, or of the first live variant while variant 0 is a draft. */
export function describePublication(publicUrl: string, release: Release, revision: number, page: string): Publication {
  const { index, parts } = release.variants.find((variant) => variant.index === 0) ?? release.variants[0]!;
  const url = (part: Part): string => publicUrl + partPath(release, part);
  return {
    viewerUrl: viewerLink(page, release, index),
    files: { web: url(parts.web), android: url(parts.android), ios: parts.ios && url(parts.ios) },
    bytes: { web: parts.web.bytes, android: parts.android.bytes, ios: parts.ios?.bytes },
    revision,
  };
}
