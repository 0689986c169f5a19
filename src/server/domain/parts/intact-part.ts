// A part's name is a hash of its content, so damage can be detected by hashing it again.
import { createHash } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { HttpError } from '../../platform/errors/http-error';
import type { FileStore } from '../../platform/files/file-store';
import { ENCODINGS } from '../../platform/http/encodings';
import type { Content } from '../../platform/http/send-file';
import { hashInName, type ModelRef } from '../../platform/storage-keys';
import { partMessages } from './messages';
import { openPart } from './stored-part';

/** These have a copy beside them in each encoding. */
export const PRECOMPRESSED = /\.(gltf|bin)$/;

export const damagedPart = (): HttpError => new HttpError(500, partMessages.damaged());

const isUndecodable = ({ code = '' }: NodeJS.ErrnoException): boolean => /^(Z_|ERR_(_ERROR|BROTLI))/.test(code);

/** A compressed copy is hashed after decompression. A panorama's name is not a hash, so only its gzip checksum is tested. */
export async function fitsItsName(file: string, content: Content): Promise<boolean> {
  const encoding = ENCODINGS.find(({ suffix }) => file.endsWith(suffix));
  const stated = hashInName(encoding ? file.slice(0, -encoding.suffix.length) : file) ?? '';
  const decompressor = file.endsWith('.env') ? createGunzip : encoding?.decompressor;
  const hash = createHash('sha256');
  const digest = async (chunks: AsyncIterable<Buffer>): Promise<void> => {
    for await (const chunk of chunks) hash.update(chunk);
  };
  try {
    await (decompressor ? pipeline(content.stream(), decompressor(), digest) : digest(content.stream()));
  } catch (error) {
    if (isUndecodable(error as Error)) return false;
    throw error;
  }
  return hash.digest('hex').startsWith(stated);
}

/** Undefined when it is missing or damaged. */
export async function openIntactPart(files: FileStore, model: ModelRef, file: string): Promise<Content | undefined> {
  const content = await openPart(files, model, file);
  return content && (await fitsItsName(file, content)) ? content : undefined;
}
