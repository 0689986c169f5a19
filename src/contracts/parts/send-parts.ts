// One attempt to send the parts that the server lacks.
import type { EndpointResult } from '../api/endpoint';
import { presignPart, type beginUpload } from '../api/uploads';
import type { DeliveredFile } from '../file-content';
import { bytesOfPart } from './part-sizes';
import { readParts } from './read-parts';
import type { Transport } from './transport';

export interface Attempt {
  signal: AbortSignal;
  /** How many parts are on their way at once. No more than these are in memory. */
  lanes: number;
  /** Of all the files' bytes, including those that the server had. */
  onSent(share: number): void;
  onPartArrived(): void;
}

export async function sendParts(
  transport: Transport,
  files: readonly DeliveredFile[],
  { id, partBytes, missing }: EndpointResult<typeof beginUpload>,
  { signal, lanes, onSent, onPartArrived }: Attempt,
): Promise<void> {
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  let left = missing
    .flatMap((parts, at) => parts.map((part) => bytesOfPart(files[at]!.file.size, part, partBytes)))
    .reduce((sum, bytes) => sum + bytes, 0);
  const report = (): void => onSent(1 - left / (total || 1));
  report();

  async function* missingParts(): AsyncGenerator<{ name: string; part: number; content: Blob }> {
    for (const [at, file] of files.entries())
      for await (const each of readParts(file, missing[at]!, partBytes)) yield { name: file.path, ...each };
  }

  const waiting = missingParts();
  async function runLane(): Promise<void> {
    for await (const { name, part, content } of waiting) {
      // Asked for at the last moment, so that no grant is old.
      const grant = await transport.call(presignPart, { params: { uuid: id }, body: { name, part } }, { signal });
      const form = new FormData();
      for (const [field, value] of Object.entries({ ...grant.fields, file: content })) form.append(field, value);
      let counted = 0;
      const count = (share: number): void => {
        const bytes = Math.round(share * content.size);
        left -= bytes - counted;
        counted = bytes;
        report();
      };
      await transport.post(grant.url, form, { signal, onSent: count });
      count(1);
      onPartArrived();
    }
  }

  // A lane that fails ends the others after their current parts, which then need not be sent again.
  const results = await Promise.allSettled(Array.from({ length: lanes }, runLane));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
