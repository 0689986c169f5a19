import type { FastifyInstance } from 'fastify';
import type { Database } from '../database/connect';
import { keyringOf } from '../secrets/sealed';
import type { Settings } from '../settings/settings';
import { DiskGrants } from './disk-grants';
import type { FileGrants, FileStore } from './file-store';

/** Downloads always pass through Plinth, which sets their type and keeps the bucket private. Uploads need not. */
export async function openGrants(
  app: FastifyInstance,
  { settings, files, database }: { settings: Settings; files: FileStore; database: Database },
): Promise<FileGrants> {
  const own = await DiskGrants.open(app, files, database, await keyringOf(settings));
  if (!settings.PLINTH_S3_BUCKET || settings.PLINTH_S3_UPLOADS === 'relayed') return own;
  return { upload: (await import('./s3-uploads')).s3Uploads(settings), download: (key) => own.download(key) };
}
