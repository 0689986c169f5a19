// The readiness audit: what is amiss with a model and its files, in plain words, each with its remedy.
import { isOff, sizeRatios, type Finding } from '../../contracts/audit';
import { isAbsurd, type Conversion } from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import { centreOf, sizeOf } from '../geometry/surfaces';
import { overBudget, type Files } from './budgets';
import type { Traits } from './traits';

export interface Subject extends Files {
  traits: Traits;
  conversion: Conversion;
  /** The product's width, height and depth as its maker states them. Zero for a side that is not stated. */
  stated?: Vector;
}

export const inMetres = (size: Vector): string => `${size.map((side) => Number(side.toPrecision(3))).join(' × ')} m`;

const quoted = (names: string[]): string => names.map((name) => `"${name || 'unnamed'}"`).join(', ');

function ofTheSize({ traits: { bounds }, conversion, stated = [0, 0, 0] }: Subject): (Finding | false)[] {
  const size = sizeOf(bounds);
  const centre = centreOf(bounds);
  const ratios = sizeRatios(size, stated);
  const worst = Math.max(0, ...ratios.map((ratio) => Math.abs(ratio - 1)));
  // Once the size is stated, that is what the model is held to, and no guess is needed.
  const unstated = !ratios.length;
  return [
    ratios.some(isOff) && {
      rule: 'stated-size',
      budget: 'Khronos',
      severity: 'warning',
      message: `The model measures ${inMetres(size)}, which is ${Number((worst * 100).toFixed(1))}% off the stated size. More than 3% shows in AR.`,
      remedy: 'Scale it to the stated size, or correct that size in Details.',
      value: worst,
      size,
      stated,
    },
    unstated &&
      isAbsurd(size) && {
        rule: 'size',
        budget: 'Plinth',
        severity: 'warning',
        message: `The model measures ${inMetres(size)}, which is unlikely for a product.`,
        remedy: 'Convert it again with the unit that it was drawn in.',
        size,
      },
    unstated &&
      conversion.unitFrom === 'guess' && {
        rule: 'unit',
        budget: 'Plinth',
        severity: 'advice',
        message: `The file names no unit. By Plinth's guess it measures ${inMetres(size)}.`,
        remedy: 'If that is wrong, convert it again with another unit.',
        size,
      },
    Math.hypot(centre[0], bounds.min[1], centre[2]) > 0.1 * Math.max(...size) && {
      rule: 'khronos-origin',
      budget: 'Khronos',
      severity: 'advice',
      message:
        'The model does not stand on its origin. Plinth has placed it in the AR files, but other viewers of the web file may not.',
      remedy: 'Centre it, and put it on the floor.',
    },
  ];
}

function ofTheContent({ traits, conversion: { missing }, ios }: Subject): (Finding | false)[] {
  const { oddTextures, extremeColours, needlessAlpha } = traits;
  return [
    !ios && {
      rule: 'no-usdz',
      budget: 'Quick Look',
      severity: 'warning',
      message: 'The USDZ could not be made, so iPhones and iPads get no AR.',
      remedy: 'Upload a USDZ of your own.',
    },
    missing.length > 0 && {
      rule: 'missing-files',
      budget: 'Plinth',
      severity: 'warning',
      message: `The model refers to files that are missing: ${missing.join(', ')}.`,
      remedy: 'Add them beside the model, and convert it again.',
      names: missing,
    },
    oddTextures.length > 0 && {
      rule: 'khronos-power-of-two',
      budget: 'Khronos',
      severity: 'advice',
      message: `These textures are not a power of two in size: ${quoted(oddTextures)}.`,
      remedy: 'Resize them to 512, 1024 or 2048 pixels.',
      names: oddTextures,
    },
    extremeColours.length > 0 && {
      rule: 'khronos-base-colour',
      budget: 'Khronos',
      severity: 'advice',
      message: `These materials are darker or lighter than any real surface: ${quoted(extremeColours)}.`,
      remedy: 'Keep base colours between 30 and 240.',
      names: extremeColours,
    },
    needlessAlpha.length > 0 && {
      rule: 'needless-alpha',
      budget: 'Plinth',
      severity: 'advice',
      message: `These materials are marked as see-through, though nothing shows through them: ${quoted(needlessAlpha)}.`,
      remedy: 'Make them opaque, which draws faster and in the right order.',
      names: needlessAlpha,
    },
  ];
}

export const warningsFirst = (a: Finding, b: Finding): number =>
  Number(b.severity === 'warning') - Number(a.severity === 'warning');

export function findingsOf(subject: Subject): Finding[] {
  return [...ofTheSize(subject), ...ofTheContent(subject), ...overBudget(subject)]
    .filter((finding) => finding !== false)
    .toSorted(warningsFirst);
}
