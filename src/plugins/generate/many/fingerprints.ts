import type { ChosenFile } from '../../../services';
import { fingerprintOf } from '../contract/review';

/** As many as the server's `contentHash` keeps. */
const HASH_BYTES = 12;

const known = new WeakMap<Blob, Promise<string>>();

async function read(file: Blob): Promise<string> {
  if (!crypto.subtle) return fingerprintOf(file.size);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()), 0, HASH_BYTES);
  return fingerprintOf(file.size, Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join(''));
}

/** Each file is read once. */
export function fingerprint({ file }: ChosenFile): Promise<string> {
  if (!known.has(file)) known.set(file, read(file));
  return known.get(file)!;
}
