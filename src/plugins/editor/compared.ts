// Both sides' values of the settings in a conflict.
import { unitOf, type Conversion } from '../../contracts/conversion';
import type { SceneDocument } from '../../contracts/document';
import {
  contextOf,
  differencesIn,
  placementOf,
  PLUGINS,
  settingKey,
  variantIndices,
  variantOf,
  type Resolve,
  type Slice,
} from '../../core';
import { I18N, OPEN_MODEL } from '../../services';
import { settingLabel, settingValue, variantLabelIn } from '../../workbench/kit';
import { sizeIn } from '../details/api';
import type { Change } from './merge';
import { each, type Versions } from './merge-value';

export interface Compared {
  label: string;
  mine: string;
  theirs: string;
}

function ofSlice(
  get: Resolve,
  { base, mine, theirs }: Versions<SceneDocument>,
  slice: Slice,
  variant: number,
): Compared[] {
  const i18n = get(I18N);
  const { factsOf } = get(OPEN_MODEL).scene!;
  const plugin = get(PLUGINS).ownerOf('slices', slice);
  const changedBy = (side: SceneDocument): string[] =>
    differencesIn(slice, variant, [base, side], factsOf).map(settingKey);
  const byMe = changedBy(mine);
  const byThem = changedBy(theirs);
  const all = differencesIn(slice, variant, [mine, theirs], factsOf);
  const byBoth = all.filter((one) => byMe.includes(settingKey(one)) && byThem.includes(settingKey(one)));
  // A list clashes as a whole, even where the two changed different items.
  return (byBoth.length ? byBoth : all).map((difference) => {
    const name = { plugin, ...difference };
    const shown = (value: unknown): string =>
      'to' in difference ? settingValue(get, name, value) : i18n.t('model.conflict.changed');
    return { label: settingLabel(i18n, name), mine: shown(difference.from), theirs: shown(difference.to) };
  });
}

/** How the two sides' sources of a variant differ. */
function ofSource(get: Resolve, versions: Versions<SceneDocument>, variant: number): Compared[] {
  const { t } = get(I18N);
  const { state } = get(OPEN_MODEL);
  const names = each(versions, ({ variants }) => variants.find(({ index }) => index === variant)?.source);
  if (state.is !== 'open' || names.mine === names.theirs) return [];
  const row = (label: string, valueOf: (name: string | undefined) => string): Compared => ({
    label: t(`model.conflict.${label}`),
    mine: valueOf(names.mine),
    theirs: valueOf(names.theirs),
  });
  const conversionOf = (name: string | undefined): Conversion => state.sources.get(name)!.conversion;
  const unitIn = ({ metresPerUnit }: Conversion): string => unitOf(metresPerUnit) ?? `${metresPerUnit} m`;
  const options = [
    row('fileUnit', (name) => unitIn(conversionOf(name))),
    row('fileUp', (name) => conversionOf(name).up.toUpperCase()),
  ].filter(({ mine, theirs }) => mine !== theirs);
  return options.length
    ? options
    : [row('file', (name) => t(`model.conflict.${name === names.base ? 'sameFile' : 'newFile'}`))];
}

export function comparedIn(
  get: Resolve,
  versions: Versions<SceneDocument>,
  { slice: key, variant, by }: Change,
): Compared[] {
  const i18n = get(I18N);
  const { slices, factsOf } = get(OPEN_MODEL).scene!;
  const slice = slices.find((one) => one.key === key);
  if (key) return slice ? ofSlice(get, versions, slice, variant ?? 0) : [];

  const describe = (document: SceneDocument): string => {
    if (variant === undefined)
      return variantIndices(document)
        .map((index) => variantLabelIn(get, document, index))
        .join(', ');
    if (!variantIndices(document).includes(variant)) return i18n.t('model.conflict.absent');
    if (variantOf(document, variant).discontinued) return i18n.t('status.discontinued');
    const size = i18n.size(sizeIn(contextOf(document, variant, factsOf), placementOf(document, slices, variant)));
    return i18n.t('model.conflict.model', { size });
  };
  const label = i18n.t(variant === undefined ? 'model.conflict.order' : 'model.conflict.variant');
  const whole = { label, mine: describe(versions.mine), theirs: describe(versions.theirs) };
  if (variant === undefined || Object.values(versions).some((side) => !variantIndices(side).includes(variant)))
    return [whole];
  // One side's variant wins as a whole, so every setting that differs is at stake.
  const settings = by === 'clash' ? slices.filter(({ scope }) => scope === 'variant') : [];
  return [
    ...ofSource(get, versions, variant),
    ...(whole.mine === whole.theirs ? [] : [whole]),
    ...settings.flatMap((one) => ofSlice(get, versions, one, variant)),
  ];
}
