import { unzipSync, type UnzipFileInfo } from 'fflate';
import { baseName } from '../../../contracts/files';
import { Refusal } from '../../refusal';
import { usdzMessages } from '../messages';

const STORED = 0;

/** Refuses an uploaded USDZ whose packaging Quick Look cannot open. Its contents are not checked. */
export function checkUsdz(path: string, bytes: Uint8Array): void {
  const entries: UnzipFileInfo[] = [];
  try {
    unzipSync(bytes, { filter: (entry) => !entries.push(entry) });
  } catch {
    throw new Refusal(usdzMessages.notUsdz({ file: baseName(path) }));
  }
  if (!/\.usd[ac]?$/i.test(entries[0]?.name ?? '')) throw new Refusal(usdzMessages.noLayer({ file: baseName(path) }));
  if (entries.some(({ compression }) => compression !== STORED))
    throw new Refusal(usdzMessages.compressed({ file: baseName(path) }));
}
