import type { Settings } from '../settings/settings';

/** Where the browser's POST of an upload may go. */
export function uploadOrigins(settings: Settings): string[] {
  const { PLINTH_S3_BUCKET: bucket, PLINTH_S3_REGION: region } = settings;
  if (!bucket || settings.PLINTH_S3_UPLOADS === 'relayed') return [];
  const amazon = `https://s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
  const endpoint = settings.PLINTH_S3_PUBLIC_ENDPOINT ?? settings.PLINTH_S3_ENDPOINT;
  const { protocol, host, origin } = new URL(endpoint ?? amazon);
  const byPath = (settings.PLINTH_S3_ADDRESSING ?? (endpoint ? 'path' : 'host')) === 'path';
  // A name that a certificate's wildcard cannot cover is always addressed by path.
  return [byPath || !/^[a-z0-9-]+$/.test(bucket) ? origin : `${protocol}//${bucket}.${host}`];
}

export const cdnOrigins = ({ PLINTH_CDN_URL }: Settings): string[] =>
  PLINTH_CDN_URL ? [new URL(PLINTH_CDN_URL).origin] : [];
