import type { Transform } from 'node:stream';
import { promisify } from 'node:util';
import { brotliCompress, constants, createBrotliDecompress, createGunzip, gzip } from 'node:zlib';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import Negotiator from 'negotiator';

/** Brotli's best takes seconds for a megabyte, and a quicker setting loses a few hundredths. */
const THOROUGH_BYTES = 600_000;
const MAX_REMEMBERED_BYTES = 16_000_000;

export interface Encoding {
  name: 'br' | 'gzip';
  /** What a stored copy's name ends in. */
  suffix: string;
  compress(content: Uint8Array, quickly?: boolean): Promise<Uint8Array>;
  decompressor(): Transform;
}

/** The best first. Browsers ask for Brotli only over HTTPS and on loopback. */
export const ENCODINGS: Encoding[] = [
  {
    name: 'br',
    suffix: '.br',
    compress: (content, quickly) =>
      promisify(brotliCompress)(content, {
        params: { [constants.BROTLI_PARAM_QUALITY]: quickly ? 5 : content.length > THOROUGH_BYTES ? 9 : 11 },
      }),
    decompressor: createBrotliDecompress,
  },
  { name: 'gzip', suffix: '.gz', compress: (content) => promisify(gzip)(content), decompressor: createGunzip },
];

export function acceptedEncodings({ raw }: FastifyRequest): Encoding[] {
  const accepted = new Negotiator(raw).encodings(ENCODINGS.map(({ name }) => name));
  return ENCODINGS.filter(({ name }) => accepted.includes(name));
}

/** Keyed by the encoding and the whole text, so no entry can be stale. */
const compressed = new LRUCache<string, Uint8Array>({
  maxSize: MAX_REMEMBERED_BYTES,
  sizeCalculation: (bytes, key) => bytes.length + key.length,
});

/** For text that is made for each request, and is mostly the same as the last time. */
export async function sendCompressed(reply: FastifyReply, type: string, text: string): Promise<FastifyReply> {
  const [encoding] = acceptedEncodings(reply.request);
  reply
    .type(`${type}; charset=utf-8`)
    .header('vary', ['accept-encoding', reply.getHeader('vary') ?? []].flat().join(', '));
  if (!encoding) return reply.send(text);
  const key = encoding.name + text;
  let bytes = compressed.get(key);
  // Copied, since zlib's result is a view of a much larger buffer.
  if (!bytes) compressed.set(key, (bytes = new Uint8Array(await encoding.compress(Buffer.from(text), true))));
  return reply.header('content-encoding', encoding.name).send(bytes);
}
