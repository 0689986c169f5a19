import type { FastifyReply } from 'fastify';
import { extensionOf } from '../../contracts/files';
import type { FileStore } from '../adapters/files/file-store';
import { HttpError } from './errors';

/** Anything else goes out as plain bytes, so that no stored file can run as a page. */
const MEDIA_TYPES: Record<string, string> = {
  glb: 'model/gltf-binary',
  usdz: 'model/vnd.usdz+zip',
  jpeg: 'image/jpeg',
  png: 'image/png',
  webp: 'image/webp',
  avif: 'image/avif',
};

export async function sendFile(
  reply: FastifyReply,
  files: FileStore,
  key: string,
  cacheControl: string,
): Promise<FastifyReply> {
  const size = await files.size(key);
  if (size === undefined) throw new HttpError(404, 'There is no such file');
  return reply
    .type(MEDIA_TYPES[extensionOf(key)] ?? 'application/octet-stream')
    .header('content-length', size)
    .header('cache-control', cacheControl)
    .send(files.stream(key));
}
