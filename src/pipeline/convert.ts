import type { Finding } from '../contracts/audit';
import type { Colour, Conversion } from '../contracts/conversion';
import type { Vector } from '../contracts/facts';
import type { Message } from '../contracts/message';
import type { ArOptions } from '../contracts/outputs';
import { trianglesDrawn } from './audit/facts';
import { findingsOf } from './audit/findings';
import { measureGlb, type FileFigures } from './audit/measure';
import { traitsOf } from './audit/traits';
import { exportAr } from './export/ar/export-ar';
import type { Platform } from './export/ar/losses';
import { exportWeb } from './export/web';
import { sizeOf } from './geometry/surfaces';
import { lookSideOf } from './images/look-side';
import { MAX_SIDE } from './images/pixels';
import type { Imported } from './import/import-model';
import { lanes } from './lanes';
import { isHeavy } from './optimise/lighten';
import type { TextureCache } from './optimise/texture-cache';
import { renderPoster } from './poster/poster';

/** `report.json`. The figures at the top are the web file's. */
export interface Report extends Pick<FileFigures, 'triangles' | 'drawCalls' | 'textureMemoryBytes'> {
  format: 1;
  sizeMetres: Vector;
  source: Conversion & { triangles: number };
  colours: Colour[];
  files: Record<'scene.glb' | 'scene.ar.glb' | 'scene.usdz', FileFigures> & { 'poster.jpeg': { bytes: number } };
  /** What each phone does not show as the web does, in English. */
  losses: Record<Platform, string[]>;
  /** The same losses as messages. */
  lossDetails: Record<Platform, Message[]>;
  findings: Finding[];
}

export type Step = 'web' | 'ar' | 'poster';

const textsOf = (messages: Message[]): string[] => messages.map(({ message }) => message);

/** All of a model's files by name, with its report. The steps run in parallel if it is light, and `onDone` follows each. */
export async function convert(
  { document, conversion }: Imported,
  options: ArOptions = {},
  onDone?: (step: Step) => void,
  cache?: TextureCache,
): Promise<{ files: Record<string, Uint8Array>; report: Report }> {
  const limit = lanes(isHeavy(document) || lookSideOf(document) < MAX_SIDE ? 1 : 3);
  const step = <T>(name: Step, work: () => Promise<T>): Promise<T> =>
    limit(work).then((result) => (onDone?.(name), result));
  const [{ glb }, ar, poster] = await Promise.all([
    step('web', () => exportWeb(document, cache)),
    step('ar', () => exportAr(document, options, cache)),
    step('poster', () => renderPoster(document, { wall: options.wall })),
  ]);
  if (!ar.ios) throw new Error(`The USDZ could not be made: ${ar.iosError}`);

  const traits = await traitsOf(document);
  const web = measureGlb(glb);
  const android = measureGlb(ar.android);
  const ios = ar.ios.figures;
  const report: Report = {
    format: 1,
    sizeMetres: sizeOf(traits.bounds).map((side) => Number(side.toPrecision(6))) as Vector,
    triangles: web.triangles,
    drawCalls: web.drawCalls,
    textureMemoryBytes: web.textureMemoryBytes,
    source: { ...conversion, triangles: trianglesDrawn(document) },
    colours: poster.colours,
    files: {
      'scene.glb': web,
      'scene.ar.glb': android,
      'scene.usdz': ios,
      'poster.jpeg': { bytes: poster.jpeg.length },
    },
    losses: { android: textsOf(ar.losses.android), ios: textsOf(ar.losses.ios) },
    lossDetails: ar.losses,
    findings: findingsOf({ traits, conversion, web, android, ios }),
  };
  const json = Buffer.from(`${JSON.stringify(report, null, 2)}\n`);
  return {
    files: {
      'scene.glb': glb,
      'scene.ar.glb': ar.android,
      'scene.usdz': ar.ios.usdz,
      'poster.jpeg': poster.jpeg,
      'report.json': json,
    },
    report,
  };
}
