import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { countParts } from '../../src/contracts/parts/part-sizes';
import { crc32Of, readParts } from '../../src/contracts/parts/read-parts';
import { SEEDED } from '../support/files';

const chunks = fc.array(fc.uint8Array({ maxLength: 40 }), { maxLength: 8 });
const fileOf = (pieces) => ({
  path: 'a.bin',
  file: { size: Buffer.concat(pieces).length, stream: () => ReadableStream.from(pieces) },
});

it('reads just the parts that are wanted, however the file comes in', async () => {
  const property = fc.property(
    chunks,
    fc.integer({ min: 1, max: 50 }),
    fc.func(fc.boolean()),
    async (pieces, size, isWanted) => {
      const whole = Buffer.concat(pieces);
      const wanted = [...Array(countParts(whole.length, size)).keys()].filter((part) => isWanted(part));
      const read = await Array.fromAsync(readParts(fileOf(pieces), wanted, size), async ({ part, content }) => [
        part,
        Buffer.from(await content.bytes()),
      ]);
      expect(read).toEqual(wanted.map((part) => [part, whole.subarray(part * size, (part + 1) * size)]));
    },
  );
  await fc.assert(property, SEEDED);
});

it('gives a file the checksum that it has in a zip', async () => {
  const property = fc.property(chunks, async (pieces) => {
    expect(await crc32Of(fileOf(pieces))).toBe(crc32(Buffer.concat(pieces)));
  });
  await fc.assert(property, SEEDED);
});
