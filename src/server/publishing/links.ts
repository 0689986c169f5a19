import type { Publication } from '../../contracts/model';
import type { Part, Release } from '../../contracts/release';

export function partPath({ companyId, modelId }: Release, part: Part): string {
  return `/cdn/${companyId}/${modelId}/parts/${part.file}`;
}

export function describePublication(publicUrl: string, release: Release, revision: number): Publication {
  const { index, parts } = release.variants[0]!;
  const url = (part: Part): string => publicUrl + partPath(release, part);
  const query = new URLSearchParams({
    userUuid: release.companyId,
    uuid: release.modelId,
    variant: String(index),
    type: 'glb',
  });
  return {
    viewerUrl: `${publicUrl}/viewer?${query}`,
    files: { web: url(parts.web), android: url(parts.android), ios: parts.ios && url(parts.ios) },
    bytes: { web: parts.web.bytes, android: parts.android.bytes, ios: parts.ios?.bytes },
    revision,
  };
}
