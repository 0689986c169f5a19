// Writes a model's published files to a folder, and says what they are.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sizesByUnit, unitOf } from '../contracts/conversion';
import { convert, type Report, type Step } from '../pipeline/convert';
import type { Imported } from '../pipeline/import/import-model';
import { memoryCache, type TextureCache } from '../pipeline/optimise/texture-cache';
import { isEncoded } from '../pipeline/optimise/textures';

const STEPS: Record<Step, string> = { web: 'web file', ar: 'AR files', poster: 'poster' };

const inMetres = (size: number[]): string => `${size.map((side) => Number(side.toPrecision(3))).join(' × ')} m`;

function summary({ sizeMetres, source, triangles, files, findings, losses }: Report): string[] {
  const size = (bytes: number): string => `${Math.ceil(bytes / 1000).toLocaleString('en')} kB`;
  const own = unitOf(source.metresPerUnit);
  const others = sizesByUnit(sizeMetres, source.metresPerUnit)
    .filter(({ unit }) => unit !== own)
    .map((other) => `--unit ${other.unit}: ${inMetres(other.size)}`);
  const doubtful = findings.some(({ rule }) => rule === 'size' || rule === 'unit');
  const lost = new Set([...losses.android, ...losses.ios]).size;
  return [
    `${inMetres(sizeMetres)}${source.unitFrom === 'guess' ? ` (guessed: ${own})` : ''}, ${triangles.toLocaleString('en')} triangles`,
    ...(doubtful ? [`In other units: ${others.join('; ')}`] : []),
    `Web ${size(files['scene.glb'].bytes)}, Android ${size(files['scene.ar.glb'].bytes)}, iOS ${size(files['scene.usdz'].bytes)}`,
    ...source.warnings.map((warning) => {
      const convention = source.conventions?.find(({ note }) => note?.message === warning);
      return convention ? `Note: ${warning} To turn this back, add --ignore ${convention.name}` : `Warning: ${warning}`;
    }),
    ...(findings.length || lost
      ? [`report.json has the audit's findings (${findings.length}) and what the phones do not show (${lost}).`]
      : []),
  ];
}

const caches = new WeakMap<Uint8Array, TextureCache>();

/** The sizes of a product hold the same images, which are then encoded once for all of them. */
function cacheFor({ document }: Imported): TextureCache | undefined {
  const [texture] = document.getRoot().listTextures().filter(isEncoded);
  const image = texture?.getImage();
  return image ? caches.getOrInsertComputed(image, () => memoryCache()) : undefined;
}

export async function writeModel(imported: Imported, folder: string, options: { wall?: boolean }): Promise<void> {
  let done = 0;
  const report = (step: Step): void => console.log(`  [${++done}/${Object.keys(STEPS).length}] ${STEPS[step]}`);
  const result = await convert(imported, options, report, cacheFor(imported));
  // Nothing is written until all of it is made.
  await mkdir(folder, { recursive: true });
  for (const [name, content] of Object.entries(result.files)) await writeFile(join(folder, name), content);
  for (const line of [...summary(result.report), `Written to ${folder}`]) console.log(`  ${line}`);
}

/** A folder name for each model, unique even on a file system that ignores letter case. */
export function folderNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((wanted) => {
    const stem = wanted.replace(/[<>:"/\\|?*\p{Cc}]|^\.+/gu, '-');
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem} ${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
