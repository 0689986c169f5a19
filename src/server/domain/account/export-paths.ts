// Where stored files lie in a company's export.
import type { Database } from '../../platform/database/connect';
import { fromJson } from '../../platform/database/json';
import { yieldToEventLoop } from '../../platform/offload/yield';
import { keys } from '../../platform/storage-keys';
import { uploadsOf } from '../models/queries';

const MAX_STEP_LENGTH = 60;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

/**
 * Makes a path segment that any system can unpack and that cannot escape its folder. A long one keeps its extension.
 */
function safeStep(name: string): string {
  const letters = [...name.replace(/[\p{Cc}\p{Cf}<>:"/\\|?*]/gu, '_')].slice(-MAX_STEP_LENGTH);
  return letters.join('').replace(/[. ]$/, '_').replace(WINDOWS_DEVICE, '$1_') || '_';
}

export const safePath = (path: string): string => path.split(/[\\/]/).filter(Boolean).map(safeStep).join('/') || '_';

/** Uploads get their own names back, in a folder for each model. Whatever Plinth derived keeps its key. */
export async function folderPaths(database: Database, companyId: string): Promise<(key: string) => string> {
  const models = await uploadsOf(database, companyId);
  const paths = new Map<string, string>();
  for (const model of models) {
    const { id: modelId, name } = model;
    const { files, assets = [] } = fromJson(model, 'upload');
    const taken = new Set<string>();
    for (const { id, path } of [...files, ...assets]) {
      const own = taken.has(safePath(path).toLowerCase()) ? `${id}/${safePath(path)}` : safePath(path);
      taken.add(own.toLowerCase());
      paths.set(keys.upload({ companyId, modelId }, id), `uploads/${safeStep(name)} ${modelId}/${own}`);
    }
    await yieldToEventLoop();
  }
  return (key) => paths.get(key) ?? `files/${key}`;
}
