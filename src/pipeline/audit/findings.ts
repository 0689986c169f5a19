// The readiness audit: the problems of a model and its files, each with a remedy.
import { closestScale, describeRemedy, fitsAtScale, isOff, sizeRatios, type Finding } from '../../contracts/audit';
import { isAbsurd, type Conversion } from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import type { Message } from '../../contracts/message';
import { centreOf, sizeOf } from '../geometry/surfaces';
import { overBudget, type Files } from './budgets';
import { auditMessages, remedyMessages as remedies, ruleMessages as rules } from './messages';
import type { Traits } from './traits';

export interface Subject extends Files {
  traits: Traits;
  conversion: Conversion;
  /** The product's width, height and depth as its maker states them. Zero for a side that is not stated. */
  stated?: Vector;
  /** The user gave the product another size, so that its unit no longer decides it. */
  resized?: boolean;
}

const listed = (names: string[]): (string | Message)[] =>
  [...new Set(names)].map((name) => name || auditMessages.unnamed());

function sizeFindings({ traits, conversion, stated = [0, 0, 0], resized }: Subject): (Finding | false)[] {
  const { bounds } = traits;
  const size = traits.bodySize ?? sizeOf(bounds);
  const centre = centreOf(bounds);
  const ratios = sizeRatios(size, stated);
  const worst = Math.max(0, ...ratios.map((ratio) => Math.abs(ratio - 1)));
  // A stated size replaces the checks that only guess whether the size is right.
  const unstated = !ratios.length;
  return [
    ratios.some(isOff) && {
      rule: 'stated-size',
      budget: 'Khronos',
      severity: 'warning',
      ...rules['stated-size']({ size, value: worst }),
      ...describeRemedy(fitsAtScale(ratios, closestScale(ratios)) ? remedies['stated-size']() : remedies.proportions()),
      value: worst,
      size,
      stated,
    },
    unstated &&
      isAbsurd(size) && {
        rule: 'size',
        budget: 'Plinth',
        severity: 'warning',
        ...rules.size({ size }),
        ...describeRemedy(remedies.size()),
        size,
      },
    unstated &&
      !resized &&
      conversion.unitFrom === 'guess' && {
        rule: 'unit',
        budget: 'Plinth',
        severity: 'advice',
        ...rules.unit({ size }),
        ...describeRemedy(remedies.unit()),
        size,
      },
    Math.hypot(centre[0], bounds.min[1], centre[2]) > 0.1 * Math.max(...size) && {
      rule: 'khronos-origin',
      budget: 'Khronos',
      severity: 'advice',
      ...rules['khronos-origin'](),
      ...describeRemedy(remedies['khronos-origin']()),
    },
  ];
}

function contentFindings({ traits, conversion: { missing }, ios }: Subject): (Finding | false)[] {
  const { oddTextures, extremeColours, needlessAlpha } = traits;
  return [
    !ios && {
      rule: 'no-usdz',
      budget: 'Quick Look',
      severity: 'warning',
      ...rules['no-usdz'](),
      ...describeRemedy(remedies['no-usdz']()),
    },
    missing.length > 0 && {
      rule: 'missing-files',
      budget: 'Plinth',
      severity: 'warning',
      ...rules['missing-files']({ names: missing }),
      ...describeRemedy(remedies['missing-files']()),
      names: missing,
    },
    oddTextures.length > 0 && {
      rule: 'khronos-power-of-two',
      budget: 'Khronos',
      severity: 'advice',
      ...rules['khronos-power-of-two']({ names: listed(oddTextures) }),
      ...describeRemedy(remedies['khronos-power-of-two']()),
      names: oddTextures,
    },
    extremeColours.length > 0 && {
      rule: 'khronos-base-colour',
      budget: 'Khronos',
      severity: 'advice',
      ...rules['khronos-base-colour']({ names: listed(extremeColours) }),
      ...describeRemedy(remedies['khronos-base-colour']()),
      names: extremeColours,
    },
    needlessAlpha.length > 0 && {
      rule: 'needless-alpha',
      budget: 'Plinth',
      severity: 'advice',
      ...rules['needless-alpha']({ names: listed(needlessAlpha) }),
      ...describeRemedy(remedies['needless-alpha']()),
      names: needlessAlpha,
    },
  ];
}

export const warningsFirst = (a: Finding, b: Finding): number =>
  Number(b.severity === 'warning') - Number(a.severity === 'warning');

export function findingsOf(subject: Subject): Finding[] {
  return [...sizeFindings(subject), ...contentFindings(subject), ...overBudget(subject, subject.traits)]
    .filter((finding) => finding !== false)
    .toSorted(warningsFirst);
}
