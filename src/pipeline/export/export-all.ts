import type { Document } from '@gltf-transform/core';
import type { ArOptions } from './ar/ar-scene';
import { exportAr, type ArFiles } from './ar/export-ar';
import { exportWeb } from './web';
import type { WebFiles } from './web-parts';

/** Names the step that starts now, and how much of the whole is done, from 0 to 1. */
export type Progress = (step: string, done: number) => void;

export interface Exported extends ArFiles {
  web: WebFiles;
  warnings: string[];
}

/** The three files, each for its own viewer. The document is left as it was. */
export async function exportAll(document: Document, progress: Progress, options: ArOptions = {}): Promise<Exported> {
  progress('web', 0.1);
  const web = await exportWeb(document);
  progress('ar', 0.6);
  const ar = await exportAr(document, options);
  return { ...ar, web, warnings: ar.iosError ? [`The USDZ could not be made: ${ar.iosError}`] : [] };
}
