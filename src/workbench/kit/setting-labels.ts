// A setting and its values in words, for a dry run and for a conflict.
import { z } from 'zod';
import { METRES_IN } from '../../contracts/conversion';
import type { SettingName } from '../../contracts/setting';
import { PLUGINS, possibleFiles, type Resolve } from '../../core';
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

/** Whether the plugin's slices or commands declare the field as a colour. */
function isColour(get: Resolve, { plugin, field }: SettingName): boolean {
  const { slices = [], commands = [] } = get(PLUGINS).known.find(({ id }) => id === plugin)?.plugin ?? {};
  const owners: z.ZodObject[] = [...slices.map(({ schema }) => schema), ...commands.map(({ args }) => args)];
  return owners.some(({ shape }) => {
    const schema = Object.hasOwn(shape, field) && z.toJSONSchema(shape[field] as z.ZodType, { unrepresentable: 'any' });
    return schema && (schema.anyOf ?? [schema]).some(({ format }) => format === 'colour');
  });
}

/** The text `{plugin}.field.{field}.{value}` stands in for a value, where there is one. */
export function settingValue(get: Resolve, name: SettingName, value: unknown): string {
  const i18n = get(I18N);
  const { plugin, field, unit } = name;
  if (Array.isArray(value)) return value.map((item) => settingValue(get, name, item)).join(', ') || '–';
  if (typeof value === 'boolean') return i18n.t(value ? 'common.on' : 'common.off');
  const worded = (plain: string): string => i18n.optional(`${plugin}.field.${field}.${String(value)}`, plain);
  if (typeof value === 'number')
    return worded(unit ? lengthLabel(get, value) : i18n.number(value, { maximumFractionDigits: 3 }));
  if (typeof value !== 'string' || !value) return '–';
  // A stored file's name is a hash.
  if (possibleFiles(value).length) return i18n.t('common.ownFile');
  return /^[\da-f]{6}$/.test(value) && isColour(get, name) ? `#${value}` : worded(value);
}
