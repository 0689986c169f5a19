// The command that fixes each kind of finding, where there is one.
import { meanScale } from '../../contracts/affine';
import { closestScale, fitsAtScale, sizeRatios, type DraftFinding } from '../../contracts/audit';
import { isAbsurd, sizesByUnit, unitOf } from '../../contracts/conversion';
import { COMMANDS, placementOf, variantOf, type Fields, type Resolve } from '../../core';
import { I18N, OPEN_MODEL } from '../../services';
import { limit, limits } from './model';

export interface Fix {
  label: string;
  command: string;
  args?: Fields;
}

type Fixer = (finding: DraftFinding, get: Resolve) => Fix[];

const SIDES = ['width', 'height', 'depth'];

const byCommand =
  (command: string, args?: Fields): Fixer =>
  ({ rule }, get) => [{ label: get(I18N).t(`audit.fix.${rule}`), command, args }];

/** The units that give a likely size, the likeliest first. Choosing the unit in use confirms the guess. */
const otherUnits: Fixer = ({ rule, size, variants }, get) => {
  const { state } = get(OPEN_MODEL);
  const i18n = get(I18N);
  if (state.is !== 'open' || !size || !state.scene.document.variants.some(({ index }) => index === variants[0]))
    return [];
  const { metresPerUnit } = state.sources.get(variantOf(state.scene.document, variants[0]!).source)!.conversion;
  const inUse = unitOf(metresPerUnit);
  // Another unit resets the size that the user gave.
  const metresNow = metresPerUnit * meanScale(placementOf(state.scene.document, state.scene.slices, variants[0]!));
  return sizesByUnit(size, metresNow)
    .filter(({ unit, size: sides }) => !isAbsurd(sides) && (rule === 'unit' || unit !== inUse))
    .toSorted((a, b) => Number(b.unit === inUse) - Number(a.unit === inUse))
    .map(({ unit, size: sides }) => ({
      label: unit === inUse ? i18n.t('audit.fix.unit') : i18n.t('audit.fix.size', { size: i18n.size(sides) }),
      command: 'conversion.setUnit',
      args: { unit },
    }));
};

/** Fits the longest side exactly if it can. Otherwise a compromise may still bring every side within tolerance. */
const evenScale: Fixer = ({ size, stated }, get) => {
  if (!size || !stated) return [];
  const ratios = sizeRatios(size, stated);
  const longest = stated.indexOf(Math.max(...stated));
  const closest = closestScale(ratios);
  const label = get(I18N).t('audit.fix.stated-size');
  if (fitsAtScale(ratios, size[longest]! / stated[longest]!)) return [{ label, command: 'transform.fitStated' }];
  return fitsAtScale(ratios, closest)
    ? [{ label, command: 'transform.resize', args: { [SIDES[longest]!]: size[longest]! / closest } }]
    : [];
};

const fileLimits: Fixer = ({ fitsWithin }, get) => {
  if (!fitsWithin) return [];
  const i18n = get(I18N);
  const { maxTextureSide, maxTriangles } = fitsWithin;
  const label = i18n.t(`audit.fix.${maxTriangles ? (maxTextureSide ? 'both' : 'triangles') : 'textures'}`, {
    side: i18n.number(Number(maxTextureSide), { useGrouping: false }),
    triangles: i18n.number(Number(maxTriangles)),
  });
  return [{ label, command: limit.id, args: fitsWithin }];
};

const FIXERS: Record<string, Fixer> = {
  'stated-size': evenScale,
  size: otherUnits,
  unit: otherUnits,
  'khronos-origin': byCommand('transform.ground'),
  'missing-files': byCommand('conversion.addFiles'),
  'no-usdz': byCommand('ar.replaceUsdz'),
  'khronos-base-colour': (finding, get) =>
    byCommand('materials.clampNamedColours', { names: finding.names })(finding, get),
  'khronos-power-of-two': byCommand(limit.id, { powerOfTwoTextures: true }),
  'needless-alpha': byCommand(limit.id, { dropNeedlessAlpha: true }),
};

/** Only those that would change something, and whose plugin is on. */
export function fixesOf(finding: DraftFinding, get: Resolve): Fix[] {
  const inForce: Fields = get(OPEN_MODEL).scene?.read(limits) ?? {};
  const inEffect = ({ command, args = {} }: Fix): boolean =>
    command === limit.id && Object.entries(args).every(([name, value]) => inForce[name] === value);
  return (FIXERS[finding.rule] ?? fileLimits)(finding, get).filter(
    (fix) => get(COMMANDS).find(fix.command) && !inEffect(fix),
  );
}

/** An edit runs on each variant that has the finding. An action works on the variant on screen, so one is shown first. */
export async function applyFix({ command, args }: Fix, { variants }: DraftFinding, get: Resolve): Promise<void> {
  const commands = get(COMMANDS);
  const scene = get(OPEN_MODEL).scene!;
  if (commands.find(command)?.kind === 'action') {
    if (!variants.includes(scene.variant)) scene.showVariant(variants[0]!);
    await commands.execute(command, args);
  } else {
    const everywhere = variants.length === scene.document.variants.length;
    for (const variant of everywhere ? ['all'] : variants) await commands.execute(command, { ...args, variant });
  }
}
