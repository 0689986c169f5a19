import { createPresignedPost } from '@aws-sdk/s3-presigned-post';
import type { Settings } from '../settings/settings';
import { checkedKey, UPLOAD_GRANT_MS, type FileGrants } from './file-store';
import { objectName, s3Client, STORED_TYPE } from './s3-client';

/** Presigned POST: the browser sends its file to the bucket, which holds it to one key, type, size and hour. */
export function s3Uploads(settings: Settings): FileGrants['upload'] {
  const client = s3Client(settings, settings.PLINTH_S3_PUBLIC_ENDPOINT);
  return ({ key, maxBytes }) =>
    createPresignedPost(client, {
      Bucket: settings.PLINTH_S3_BUCKET!,
      Key: objectName(settings, checkedKey(key)),
      Fields: { 'Content-Type': STORED_TYPE },
      Conditions: [['content-length-range', 0, maxBytes]],
      Expires: UPLOAD_GRANT_MS / 1000,
    });
}
