import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { extensionOf } from '../../../contracts/files';
import { HttpError } from '../errors/http-error';
import { httpMessages } from '../errors/messages';
import type { ByteRange, FileStore } from '../files/file-store';

/** Anything else goes out as plain bytes, so that no stored file can run as a page. */
const MEDIA_TYPES: Record<string, string> = {
  glb: 'model/gltf-binary',
  gltf: 'model/gltf+json',
  usdz: 'model/vnd.usdz+zip',
  jpeg: 'image/jpeg',
  png: 'image/png',
  webp: 'image/webp',
  avif: 'image/avif',
};

/** For a file that is named by its content. */
export const FOR_EVER = 'public, max-age=31536000, immutable';

export interface Content {
  size: number;
  stream(range?: ByteRange): Readable;
  /** Set when the content is in memory, which avoids a stream. */
  bytes?: Buffer;
}

const within = (bytes: Buffer, range?: ByteRange): Buffer =>
  range ? bytes.subarray(range.start, range.end + 1) : bytes;

export function inMemory(bytes: Buffer): Content {
  return { size: bytes.length, bytes, stream: (range) => Readable.from([within(bytes, range)]) };
}

export async function storedContent(files: FileStore, key: string): Promise<Content | undefined> {
  const size = await files.size(key);
  return size === undefined ? undefined : { size, stream: (range) => files.stream(key, range) };
}

/** Undefined means the whole file, which is also the answer to several ranges or a malformed one. */
function rangeOf(header: string | undefined, size: number): ByteRange | undefined {
  const [, from, to] = /^bytes=(\d*)-(\d*)$/i.exec(header ?? '') ?? [];
  if (!from) return to ? { start: Math.max(0, size - Number(to)), end: size - 1 } : undefined;
  if (to && Number(to) < Number(from)) return undefined;
  return { start: Number(from), end: Math.min(size - 1, to ? Number(to) : size) };
}

interface Description {
  /** Its extension gives the media type. */
  name: string;
  /** In place of that, where Plinth itself made the content. */
  type?: string;
  cacheControl: string;
  etag?: string;
}

/** Answers conditional requests, and a range, which phones' AR viewers use to resume a download. */
export function sendContent(
  reply: FastifyReply,
  content: Content,
  { name, type, cacheControl, etag }: Description,
): FastifyReply {
  const { headers } = reply.request;
  const tag = etag && `"${etag}"`;
  reply.header('cache-control', cacheControl).header('accept-ranges', 'bytes');
  if (tag) reply.header('etag', tag);
  if (tag && headers['if-none-match']?.includes(tag)) return reply.code(304).send();

  const range = (headers['if-range'] ?? tag) === tag ? rangeOf(headers.range, content.size) : undefined;
  if (range && range.start > range.end) {
    reply.header('content-range', `bytes */${content.size}`);
    throw new HttpError(416, httpMessages.badRange({ bytes: content.size }));
  }
  if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${content.size}`);
  return reply
    .type(type ?? MEDIA_TYPES[extensionOf(name)] ?? 'application/octet-stream')
    .header('content-length', range ? range.end - range.start + 1 : content.size)
    .send(content.bytes ? within(content.bytes, range) : content.stream(range));
}

export async function sendFile(
  reply: FastifyReply,
  files: FileStore,
  key: string,
  cacheControl: string,
): Promise<FastifyReply> {
  const content = await storedContent(files, key);
  if (!content) throw new HttpError(404, httpMessages.noFile());
  return sendContent(reply, content, { name: key, cacheControl });
}
