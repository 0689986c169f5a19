// The size budgets that Khronos, Scene Viewer, Quick Look and Shopify set for a model.
import { describeRemedy, type Finding } from '../../contracts/audit';
import type { Message } from '../../contracts/message';
import type { FileFigures, GlbFigures } from './measure';
import { remedyMessages as remedies, ruleMessages } from './messages';

export interface Files {
  web: FileFigures;
  android: GlbFigures;
  /** Absent when it could not be made. For a USDZ that the user uploaded, only the size is known. */
  ios?: Pick<FileFigures, 'bytes'> & Partial<FileFigures>;
}

interface Measured {
  value: number;
  limit: number;
}

/** The rules whose message needs only a value and its limit. */
type BudgetRule = {
  [Rule in keyof typeof ruleMessages]: (typeof ruleMessages)[Rule] extends (values: Measured) => Message ? Rule : never;
}[keyof typeof ruleMessages];

interface Budget extends Measured, Pick<Finding, 'budget' | 'severity' | 'textureSide'> {
  rule: BudgetRule;
  remedy: () => Message;
}

const smaller = (file: Partial<FileFigures> | undefined): Pick<Budget, 'remedy' | 'textureSide'> => ({
  remedy: remedies.bytes,
  textureSide: file?.largestTexture,
});

function budgetsOf({ web, android, ios }: Files): Budget[] {
  const largerAr = ios && ios.bytes > android.bytes ? ios : android;
  return [
    {
      rule: 'khronos-ar-bytes',
      budget: 'Khronos',
      severity: 'advice',
      value: android.bytes,
      limit: 3e6,
      ...smaller(android),
    },
    {
      rule: 'khronos-web-bytes',
      budget: 'Khronos',
      severity: 'warning',
      value: web.bytes,
      limit: 5e6,
      ...smaller(web),
    },
    {
      rule: 'khronos-triangles',
      budget: 'Khronos',
      severity: web.triangles > 150_000 ? 'warning' : 'advice',
      value: web.triangles,
      limit: 100_000,
      remedy: remedies['khronos-triangles'],
    },
    {
      rule: 'khronos-draw-calls',
      budget: 'Khronos',
      severity: 'advice',
      value: Math.max(web.drawCalls, android.drawCalls),
      limit: 19,
      remedy: remedies.materials,
    },
    {
      rule: 'khronos-materials',
      budget: 'Khronos',
      severity: 'advice',
      value: android.materials,
      limit: 5,
      remedy: remedies.materials,
    },
    {
      rule: 'khronos-texture-side',
      budget: 'Khronos',
      severity: 'advice',
      value: web.largestTexture,
      limit: 2048,
      remedy: remedies['khronos-texture-side'],
      textureSide: web.largestTexture,
    },
    {
      rule: 'scene-viewer-bytes',
      budget: 'Scene Viewer',
      severity: 'warning',
      value: android.bytes,
      limit: 10e6,
      ...smaller(android),
    },
    {
      rule: 'scene-viewer-materials',
      budget: 'Scene Viewer',
      severity: 'warning',
      value: android.materials,
      limit: 10,
      remedy: remedies.materials,
    },
    {
      rule: 'scene-viewer-alpha',
      budget: 'Scene Viewer',
      severity: 'warning',
      value: android.blendedMaterials,
      limit: 2,
      remedy: remedies['scene-viewer-alpha'],
    },
    {
      rule: 'quick-look-memory-bytes',
      budget: 'Quick Look',
      severity: 'warning',
      value: ios?.textureMemoryBytes ?? 0,
      limit: 140e6,
      ...smaller(ios),
    },
    {
      rule: 'shopify-bytes',
      budget: 'Shopify',
      severity: 'warning',
      value: largerAr.bytes,
      limit: 15e6,
      ...smaller(largerAr),
    },
    {
      rule: 'shopify-typical-bytes',
      budget: 'Shopify',
      severity: 'advice',
      value: largerAr.bytes,
      limit: 4e6,
      ...smaller(largerAr),
    },
  ];
}

export function overBudget(files: Files): Finding[] {
  return budgetsOf(files)
    .filter(({ value, limit }) => value > limit)
    .map(({ remedy, ...budget }) => ({
      ...budget,
      ...ruleMessages[budget.rule]({ value: Math.round(budget.value), limit: budget.limit }),
      ...describeRemedy(remedy()),
    }));
}
