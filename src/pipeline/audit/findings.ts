// The budgets of those who show a model, each as a rule in plain words with its remedy.
import type { Document } from '@gltf-transform/core';
import { isAbsurd, type Conversion } from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import { centreOf, sizeOf, type Bounds } from '../geometry/surfaces';
import { srgbByte } from '../images/colour';
import type { FileFigures, measureGlb } from './measure';

export interface Finding {
  /** Stable, for programs. */
  rule: string;
  budget: 'Khronos' | 'Scene Viewer' | 'Quick Look' | 'Shopify' | 'Plinth';
  /** A warning is likely to be noticed by shoppers. Advice is worth following when the model is next made. */
  severity: 'warning' | 'advice';
  message: string;
  remedy: string;
}

export interface Subject {
  document: Document;
  bounds: Bounds;
  conversion: Conversion;
  web: FileFigures;
  android: ReturnType<typeof measureGlb>;
  ios: FileFigures;
}

const count = (value: number): string => Math.round(value).toLocaleString('en');
const megabytes = (bytes: number): string => `${Number((bytes / 1e6).toFixed(1))} MB`;
export const inMetres = (size: Vector): string => `${size.map((side) => Number(side.toPrecision(3))).join(' × ')} m`;

const SMALLER_FILE = 'Use fewer or smaller textures, or share one set of textures between materials.';
const FEWER_TRIANGLES = 'Remove hidden parts, and put fine detail into a normal map.';
const FEWER_MATERIALS = 'Merge materials that look alike, or combine their textures into one atlas.';

type Budget = [
  rule: string,
  budget: Finding['budget'],
  severity: Finding['severity'],
  value: number,
  limit: number,
  message: string,
  remedy: string,
];

function overBudget({ web, android, ios }: Subject): Finding[] {
  // In a message, the first %s is the value and the second the limit.
  const budgets: Budget[] = [
    [
      'khronos-ar-bytes',
      'Khronos',
      'advice',
      android.bytes,
      3e6,
      'The Android file is %s, and the target for mobile AR is %s.',
      SMALLER_FILE,
    ],
    [
      'khronos-web-bytes',
      'Khronos',
      'warning',
      web.bytes,
      5e6,
      'The web file is %s, and the advised most is %s.',
      SMALLER_FILE,
    ],
    [
      'khronos-triangles',
      'Khronos',
      web.triangles > 150_000 ? 'warning' : 'advice',
      web.triangles,
      100_000,
      'The web file has %s triangles, and the advised most is %s.',
      FEWER_TRIANGLES,
    ],
    [
      'khronos-draw-calls',
      'Khronos',
      'advice',
      Math.max(web.drawCalls, android.drawCalls),
      19,
      'The model takes %s draw calls, and the target is %s at most.',
      FEWER_MATERIALS,
    ],
    [
      'khronos-materials',
      'Khronos',
      'advice',
      android.materials,
      5,
      'The model has %s materials, and the advised most is %s.',
      FEWER_MATERIALS,
    ],
    [
      'khronos-texture-side',
      'Khronos',
      'advice',
      web.largestTexture,
      2048,
      'A web texture is %s pixels wide, and the target is %s.',
      'Use a tiled detail texture in place of one large one.',
    ],
    [
      'scene-viewer-bytes',
      'Scene Viewer',
      'warning',
      android.bytes,
      10e6,
      'The Android file is %s, and loads slowly above %s.',
      SMALLER_FILE,
    ],
    [
      'scene-viewer-materials',
      'Scene Viewer',
      'warning',
      android.materials,
      10,
      'The Android file has %s materials, and the advised most is %s.',
      FEWER_MATERIALS,
    ],
    [
      'scene-viewer-alpha',
      'Scene Viewer',
      'warning',
      android.blendedMaterials,
      2,
      'The Android file has %s see-through materials, and the advised most is %s.',
      'Make parts opaque where they need not be see-through.',
    ],
    [
      'quick-look-memory-bytes',
      'Quick Look',
      'warning',
      ios.textureMemoryBytes,
      140e6,
      'Textures take %s on an iPhone. Above %s an older one may fail to load the model.',
      SMALLER_FILE,
    ],
    [
      'shopify-bytes',
      'Shopify',
      'warning',
      Math.max(android.bytes, ios.bytes),
      15e6,
      'An AR file is %s, and Shopify reworks 3D media above %s.',
      SMALLER_FILE,
    ],
    [
      'shopify-typical-bytes',
      'Shopify',
      'advice',
      Math.max(android.bytes, ios.bytes),
      4e6,
      'An AR file is %s, and about %s is typical on Shopify.',
      SMALLER_FILE,
    ],
  ];
  return budgets.flatMap(([rule, budget, severity, value, limit, text, remedy]) => {
    const format = rule.endsWith('bytes') ? megabytes : count;
    return value > limit
      ? [{ rule, budget, severity, message: text.replace('%s', format(value)).replace('%s', format(limit)), remedy }]
      : [];
  });
}

function ofTheSource({ document, bounds, conversion }: Subject): Finding[] {
  const [root, size, centre] = [document.getRoot(), sizeOf(bounds), centreOf(bounds)];
  const names = (things: { getName(): string }[]): string =>
    things.map((thing) => `"${thing.getName() || 'unnamed'}"`).join(', ');
  const oddTextures = root
    .listTextures()
    .filter((texture) => texture.getSize()?.some((side) => !Number.isInteger(Math.log2(side))));
  const extremes = root.listMaterials().filter((material) => {
    const bytes = material.getBaseColorFactor().slice(0, 3).map(srgbByte);
    return (
      !material.getBaseColorTexture() &&
      material.getMetallicFactor() < 0.5 &&
      !material.listExtensions().length &&
      (Math.max(...bytes) < 30 || Math.min(...bytes) > 240)
    );
  });
  const adrift = Math.hypot(centre[0], bounds.min[1], centre[2]) > 0.1 * Math.max(...size);
  const findings: (Finding | false)[] = [
    isAbsurd(size) && {
      rule: 'size',
      budget: 'Plinth',
      severity: 'warning',
      message: `The model measures ${inMetres(size)}, which is unlikely for a product.`,
      remedy: 'Convert it again with the unit that it was drawn in.',
    },
    conversion.unitFrom === 'guess' && {
      rule: 'unit',
      budget: 'Plinth',
      severity: 'advice',
      message: `The file names no unit. By Plinth's guess it measures ${inMetres(size)}.`,
      remedy: 'If that is wrong, convert it again with another unit.',
    },
    conversion.missing.length > 0 && {
      rule: 'missing-files',
      budget: 'Plinth',
      severity: 'warning',
      message: `The model refers to files that are missing: ${conversion.missing.join(', ')}.`,
      remedy: 'Add them beside the model, and convert it again.',
    },
    oddTextures.length > 0 && {
      rule: 'khronos-power-of-two',
      budget: 'Khronos',
      severity: 'advice',
      message: `These textures are not a power of two in size: ${names(oddTextures)}.`,
      remedy: 'Resize them to 512, 1024 or 2048 pixels.',
    },
    extremes.length > 0 && {
      rule: 'khronos-base-colour',
      budget: 'Khronos',
      severity: 'advice',
      message: `These materials are darker or lighter than any real surface: ${names(extremes)}.`,
      remedy: 'Keep base colours between 30 and 240.',
    },
    adrift && {
      rule: 'khronos-origin',
      budget: 'Khronos',
      severity: 'advice',
      message:
        'The model does not stand on its origin. Plinth has placed it in the AR files, but other viewers of the web file may not.',
      remedy: 'Centre it, and put it on the floor.',
    },
  ];
  return findings.filter((finding) => finding !== false);
}

/** Warnings first. */
export function findingsOf(subject: Subject): Finding[] {
  return [...ofTheSource(subject), ...overBudget(subject)].toSorted(
    (a, b) => Number(b.severity === 'warning') - Number(a.severity === 'warning'),
  );
}
