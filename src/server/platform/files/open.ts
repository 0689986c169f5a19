// The AWS SDK is slow to load, so only a Plinth that has a bucket loads it.
import { messageOf } from '../../../core';
import { DiskFiles } from './disk-files';
import type { FileStore, StoreSettings } from './file-store';

export async function openFiles(settings: StoreSettings): Promise<FileStore> {
  return settings.PLINTH_S3_BUCKET ? new (await import('./s3-files')).S3Files(settings) : new DiskFiles(settings);
}

/** Checks the store at start-up, so that a wrong bucket or key fails early. */
export async function openCheckedFiles(settings: StoreSettings): Promise<FileStore> {
  const files = await openFiles(settings);
  await files.check?.().catch((error: unknown) => {
    throw new Error(`Cannot use the bucket ${settings.PLINTH_S3_BUCKET}. ${messageOf(error)}`, { cause: error });
  });
  return files;
}
