import { unzipSync, type UnzipFileInfo } from 'fflate';
import { Refusal } from '../../refusal';

const STORED = 0;

/** Refuses a user's own USDZ where Quick Look surely would. Its contents are the user's business. */
export function checkUsdz(path: string, bytes: Uint8Array): void {
  const entries: UnzipFileInfo[] = [];
  try {
    unzipSync(bytes, { filter: (entry) => !entries.push(entry) });
  } catch {
    throw new Refusal(path, 'it is not a USDZ file, or is cut short. Export it again.');
  }
  if (!/\.usd[ac]?$/i.test(entries[0]?.name ?? ''))
    throw new Refusal(path, 'its first file is not a USD layer, so Quick Look cannot open it. Export it as USDZ.');
  if (entries.some(({ compression }) => compression !== STORED))
    throw new Refusal(
      path,
      'it is a compressed zip, which Quick Look cannot open. Export it as USDZ, and do not zip it yourself.',
    );
}
