// Few browsers lack AVIF, so a part's fallback is made when the first of them asks. That serves earlier releases too.
import { buffer } from 'node:stream/consumers';
import { FALLBACK } from '../../../contracts/release';
import type { Backend } from '../../platform/backend';
import { inMemory, storedContent, type Content } from '../../platform/http/send-file';
import { offload } from '../../platform/offload/offload';
import { keys, type ModelRef } from '../../platform/storage-keys';
import { openIntactPart } from '../parts/intact-part';
import { makeFallback } from './fallback-offload';

export interface Fallback {
  content: Content;
  type: 'image/jpeg' | 'image/webp';
}

/** Undefined unless the bytes are a whole JPEG or WebP, since its name is no hash by which to detect damage. */
function typeOf(bytes: Buffer): Fallback['type'] | undefined {
  if (bytes.length < 12) return undefined;
  if (bytes.readUInt16BE(0) === 0xffd8 && bytes.readUInt16BE(bytes.length - 2) === 0xffd9) return 'image/jpeg';
  return bytes.toString('latin1', 8, 12) === 'WEBP' && bytes.readUInt32LE(4) + 8 === bytes.length
    ? 'image/webp'
    : undefined;
}

/** Opens the fallback of an AVIF part. Undefined when that part is missing or damaged. */
export function fallbackParts(backend: Backend): (model: ModelRef, file: string) => Promise<Fallback | undefined> {
  const { files } = backend;
  /** One at a time, so that visitors never fill the queue that staff share, and each is made once. */
  let making: Promise<unknown> = Promise.resolve();

  async function stored(key: string): Promise<Fallback | undefined> {
    const content = await storedContent(files, key);
    const bytes = content && (await buffer(content.stream()));
    const type = bytes && typeOf(bytes);
    return type && { content: inMemory(bytes), type };
  }

  async function make(model: ModelRef, file: string, key: string): Promise<Fallback | undefined> {
    const avif = await openIntactPart(files, model, file);
    if (avif) await files.write(key, await offload(backend, makeFallback, await buffer(avif.stream())));
    return stored(key);
  }

  return async (model, file) => {
    const key = keys.part(model, file + FALLBACK);
    const ready = await stored(key);
    if (ready) return ready;
    const made = making.then(async () => (await stored(key)) ?? make(model, file, key));
    making = made.catch(() => undefined);
    return made;
  };
}
