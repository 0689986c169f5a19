// Multipart uploads that were never completed. A store keeps and charges for their parts until they are aborted.
import type { MultipartUpload, S3 } from '@aws-sdk/client-s3';

async function listUploads(s3: S3, Bucket: string, Prefix?: string): Promise<MultipartUpload[]> {
  const uploads: MultipartUpload[] = [];
  for (let after: { KeyMarker?: string; UploadIdMarker?: string } = {}; ;) {
    const page = await s3.listMultipartUploads({ Bucket, Prefix, ...after });
    uploads.push(...(page.Uploads ?? []));
    const next = { KeyMarker: page.NextKeyMarker, UploadIdMarker: page.NextUploadIdMarker };
    const stuck = next.KeyMarker === after.KeyMarker && next.UploadIdMarker === after.UploadIdMarker;
    if (!page.IsTruncated || stuck) return uploads;
    after = next;
  }
}

function ignoring(name: string): (error: Error) => undefined {
  return (error) => {
    if (error.name !== name) throw error;
  };
}

async function uploadsUnder(s3: S3, bucket: string, folder: string): Promise<MultipartUpload[]> {
  const listed = await listUploads(s3, bucket, folder || undefined);
  if (listed.length || !folder) return listed;
  // MinIO takes a prefix for a whole key, and lists all uploads only without one. Other stores' keys may not allow that.
  const all = await listUploads(s3, bucket).catch(ignoring('AccessDenied'));
  return all?.filter(({ Key }) => Key!.startsWith(folder)) ?? [];
}

/** Aborts the uploads in a folder that began before a time. One may end by itself meanwhile. */
export async function dropUploads(s3: S3, Bucket: string, folder: string, before: number): Promise<void> {
  for (const { Key, UploadId, Initiated } of await uploadsUnder(s3, Bucket, folder)) {
    const upload = { Bucket, Key, UploadId };
    // Some stores do not say when an upload began.
    const begun = Initiated ?? (await s3.listParts(upload).catch(ignoring('NoSuchUpload')))?.Parts?.[0]?.LastModified;
    if (begun && begun.getTime() < before) await s3.abortMultipartUpload(upload).catch(ignoring('NoSuchUpload'));
  }
}
