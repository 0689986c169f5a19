import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';

const HEADER_BYTES = 11;
const EDGEBREAKER = 1;
const HAS_METADATA = 0x80;
const MAX_METADATA_DEPTH = 32;

/** The faces and vertices that a Draco stream declares. The decoder allocates by these, not the glTF's accessors. */
export function dracoSize(path: string, stream: Uint8Array): { faces: number; vertices: number } {
  let at = HEADER_BYTES;
  const byte = (): number => {
    if (at >= stream.length) throw damagedFile(path, damageMessages.dracoCutShort());
    return stream[at++]!;
  };
  // Before version 2.2, counts were 32 bits wide.
  const count = (varint = true): number => {
    let value = 0;
    for (let shift = 0, more = true; more; shift += varint ? 7 : 8) {
      const part = byte();
      value += (varint ? part & 127 : part) * 2 ** shift;
      more = varint ? part > 127 : shift < 24;
    }
    return value;
  };
  const skip = (length: number): void => void (at += length);
  const skipMetadata = (depth: number): void => {
    if (depth > MAX_METADATA_DEPTH) throw damagedFile(path, damageMessages.dracoMetadata());
    for (let entries = count(); entries > 0; entries--) {
      skip(byte());
      skip(count());
    }
    for (let nested = count(); nested > 0; nested--) {
      skip(byte());
      skipMetadata(depth + 1);
    }
  };

  if (stream[10]! & HAS_METADATA) {
    for (let attributes = count(); attributes > 0; attributes--) {
      count();
      skipMetadata(0);
    }
    skipMetadata(0);
  }
  const version = stream[5]! * 10 + stream[6]!;
  if (stream[8] !== EDGEBREAKER) return { faces: count(version >= 22), vertices: count(version >= 22) };
  byte();
  if (version < 22) count(version >= 20);
  return { vertices: count(version >= 20), faces: count(version >= 20) };
}
