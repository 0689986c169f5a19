// A setting and its values in words, for a dry run and for a conflict.
import { METRES_IN } from '../../contracts/conversion';
import type { SettingName } from '../../contracts/setting';
import type { Resolve } from '../../core';
import { I18N, PREFERENCES, Translator } from '../../services';
import { lengthUnit } from './number-fields';

export function settingLabel(i18n: Translator, { plugin, field, of }: SettingName): string {
  const label = i18n.optional(`${plugin}.field.${field}`, field);
  return of === undefined ? label : `${i18n.optional(`${plugin}.of`, '')} ${of} · ${label}`.trim();
}

/** In the user's unit. */
export function lengthLabel(get: Resolve, metres: number): string {
  const unit = get(PREFERENCES).get(lengthUnit);
  return `${get(I18N).number(metres / METRES_IN[unit], { maximumFractionDigits: unit === 'm' ? 3 : 2 })} ${unit}`;
}

export function settingValue(get: Resolve, name: SettingName, value: unknown): string {
  const i18n = get(I18N);
  const { plugin, field, unit } = name;
  if (Array.isArray(value)) return value.map((item) => settingValue(get, name, item)).join(', ') || '–';
  if (typeof value === 'boolean') return i18n.t(value ? 'common.on' : 'common.off');
  if (value === 0 && field.startsWith('stated')) return '–';
  if (typeof value === 'number')
    return unit ? lengthLabel(get, value) : i18n.number(value, { maximumFractionDigits: 3 });
  if (typeof value !== 'string' || !value) return '–';
  // A stored file's name is a hash.
  if (field.endsWith('File')) return i18n.t('common.ownFile');
  if (/color$|^emissive$|^swatch$/i.test(field)) return `#${value}`;
  return i18n.optional(`${plugin}.field.${field}.${value}`, value);
}
