// The command that answers each finding, where one can.
import { isOff, sizeRatios, type DraftFinding } from '../../contracts/audit';
import { isAbsurd, METRES_IN, unitOf, type Unit } from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import { COMMANDS, variantOf, type Fields, type Resolve } from '../../core';
import { I18N, OPEN_MODEL } from '../../services';
import { limit, TEXTURE_SIDES } from './model';

export interface Fix {
  label: string;
  command: string;
  args?: Fields;
}

type Fixer = (finding: DraftFinding, get: Resolve) => Fix[];

const SIDES = ['width', 'height', 'depth'];

const plainly =
  (command: string, args?: Fields): Fixer =>
  ({ rule }, get) => [{ label: get(I18N).t(`audit.fix.${rule}`), command, args }];

/** The units that give a likely size, the likeliest first. The one in use confirms the guess. */
const otherUnits: Fixer = ({ size, variants }, get) => {
  const { state } = get(OPEN_MODEL);
  const i18n = get(I18N);
  if (state.is !== 'open' || !size || !state.scene.document.variants.some(({ index }) => index === variants[0]))
    return [];
  const { metresPerUnit } = state.sources.get(variantOf(state.scene.document, variants[0]!).source)!.conversion;
  const inUse = unitOf(metresPerUnit);
  const doubt = ({ unit, sides }: { unit: Unit; sides: Vector }): number =>
    unit === inUse ? -1 : Math.abs(Math.log(Math.max(...sides)));
  return (Object.keys(METRES_IN) as Unit[])
    .map((unit) => ({ unit, sides: size.map((side) => (side / metresPerUnit) * METRES_IN[unit]) as Vector }))
    .filter(({ sides }) => !isAbsurd(sides))
    .toSorted((a, b) => doubt(a) - doubt(b))
    .map(({ unit, sides }) => ({
      label: unit === inUse ? i18n.t('audit.fix.unit') : i18n.t('audit.fix.size', { size: i18n.size(sides) }),
      command: 'conversion.setUnit',
      args: { unit },
    }));
};

/** Fitting the longest side exactly may leave another just outside, where a scale between the two holds both. */
const evenScale: Fixer = ({ size, stated }, get) => {
  if (!size || !stated) return [];
  const ratios = sizeRatios(size, stated);
  const longest = stated.indexOf(Math.max(...stated));
  const fits = (scale: number): boolean => scale > 0 && !ratios.some((ratio) => isOff(ratio / scale));
  const middle = (Math.min(...ratios) + Math.max(...ratios)) / 2;
  const label = get(I18N).t('audit.fix.stated-size');
  if (fits(size[longest]! / stated[longest]!)) return [{ label, command: 'transform.fitStated' }];
  return fits(middle)
    ? [{ label, command: 'transform.resize', args: { [SIDES[longest]!]: size[longest]! / middle } }]
    : [];
};

const smallerTextures: Fixer = ({ textureSide = 0 }, get) => {
  const side = TEXTURE_SIDES.find((each) => Number(each) < textureSide);
  const label = get(I18N).t('audit.fix.textures', { side: get(I18N).number(Number(side), { useGrouping: false }) });
  return side ? [{ label, command: limit.id, args: { maxTextureSide: side } }] : [];
};

const FIXERS: Record<string, Fixer> = {
  'stated-size': evenScale,
  size: otherUnits,
  unit: otherUnits,
  'khronos-origin': plainly('transform.ground'),
  'missing-files': plainly('conversion.addFiles'),
  'no-usdz': plainly('ar.replaceUsdz'),
  'khronos-base-colour': plainly('materials.clampColours'),
  'khronos-power-of-two': plainly(limit.id, { powerOfTwoTextures: true }),
  'needless-alpha': plainly(limit.id, { dropNeedlessAlpha: true }),
  'khronos-triangles': plainly(limit.id, { maxTriangles: '100000' }),
};

/** Only those that would change something, and whose plugin is on. */
export function fixesOf(finding: DraftFinding, get: Resolve): Fix[] {
  const { settings } = get(OPEN_MODEL);
  const inEffect = ({ command, args = {} }: Fix): boolean =>
    command === limit.id && Object.entries(args).every(([name, value]) => settings[name] === value);
  return (FIXERS[finding.rule] ?? smallerTextures)(finding, get).filter(
    (fix) => get(COMMANDS).find(fix.command) && !inEffect(fix),
  );
}

/** An edit is made to each variant that has the finding. An action works on the variant on screen, so the first is shown. */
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
