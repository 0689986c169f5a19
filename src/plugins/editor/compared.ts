// Both sides' values of the settings in a conflict.
import type { SceneDocument } from '../../contracts/document';
import {
  contextOf,
  differencesIn,
  placementOf,
  PLUGINS,
  settingKey,
  variantIndices,
  type Resolve,
  type Slice,
} from '../../core';
import { I18N, OPEN_MODEL } from '../../services';
import { settingLabel, settingValue, variantLabelIn } from '../../workbench/kit';
import { sizeIn } from '../details/api';
import type { Change, Versions } from './merge';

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
  const byBoth = all.filter((each) => byMe.includes(settingKey(each)) && byThem.includes(settingKey(each)));
  // A list clashes as a whole, even where the two changed different items.
  return (byBoth.length ? byBoth : all).map((difference) => {
    const name = { plugin, ...difference };
    const shown = (value: unknown): string =>
      'to' in difference ? settingValue(get, name, value) : i18n.t('model.conflict.changed');
    return { label: settingLabel(i18n, name), mine: shown(difference.from), theirs: shown(difference.to) };
  });
}

export function comparedIn(
  get: Resolve,
  versions: Versions<SceneDocument>,
  { slice: key, variant }: Change,
): Compared[] {
  const i18n = get(I18N);
  const { slices, factsOf } = get(OPEN_MODEL).scene!;
  const slice = slices.find((each) => each.key === key);
  if (key) return slice ? ofSlice(get, versions, slice, variant ?? 0) : [];

  const describe = (document: SceneDocument): string => {
    if (variant === undefined)
      return variantIndices(document)
        .map((index) => variantLabelIn(i18n, document, index))
        .join(', ');
    if (!variantIndices(document).includes(variant)) return i18n.t('model.conflict.absent');
    const size = i18n.size(sizeIn(contextOf(document, variant, factsOf), placementOf(document, slices, variant)));
    return i18n.t('model.conflict.model', { size });
  };
  const label = i18n.t(variant === undefined ? 'model.conflict.order' : 'model.conflict.variant');
  return [{ label, mine: describe(versions.mine), theirs: describe(versions.theirs) }];
}
