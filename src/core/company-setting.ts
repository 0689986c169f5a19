import { z } from 'zod';
import { defineAction, type Action } from './command';
import { token } from './container';
import type { Fields } from './slice';
import { isAdmin } from './user';
import { validate } from './validation';

/** Values that a plugin keeps for the whole company. An admin changes them, and every member can read them. */
export interface CompanySetting<T extends Fields = Fields> {
  kind: 'companySetting';
  /** Reads `plugin.name`. It is also the id of the command that changes it, and the key of its title. */
  key: string;
  schema: z.ZodObject & z.ZodType<T>;
  defaults: T;
}

/** By a setting's key, the fields that an admin has set. */
export type StoredSettings = Record<string, Fields>;

declare module './plugin' {
  interface Plugin {
    companySettings?: readonly CompanySetting[];
  }
}

export interface CompanySettings {
  /** Observable. */
  read<T extends Fields>(setting: CompanySetting<T>): T;
}

export const COMPANY_SETTINGS = token<CompanySettings>('companySettings');
export const SAVE_COMPANY_SETTING = token<(setting: CompanySetting, changes: Fields) => Promise<void>>('saveSetting');

export function defineCompanySetting<S extends z.ZodObject>(setting: {
  key: string;
  schema: S;
  defaults: z.output<S>;
}): CompanySetting<z.output<S>> {
  return { kind: 'companySetting', ...setting } as unknown as CompanySetting<z.output<S>>;
}

/** A field that the schema no longer accepts reads as its default. */
export function readSetting<T extends Fields>({ key, schema, defaults }: CompanySetting<T>, stored: StoredSettings): T {
  const valid = Object.entries(stored[key] ?? {}).filter(
    ([field, value]) => Object.hasOwn(schema.shape, field) && z.safeParse(schema.shape[field], value).success,
  );
  return { ...defaults, ...Object.fromEntries(valid) };
}

/** Any of the fields. A field's own `default()` is left out, or every change would reset that field. */
function changesSchemaOf({ schema }: CompanySetting): z.ZodObject {
  const fields = Object.entries<z.ZodType>(schema.shape).map(([name, field]) => [
    name,
    z.optional(field instanceof z.ZodDefault ? field.unwrap() : field),
  ]);
  return z.object(Object.fromEntries(fields));
}

/** The setting's stored fields with `changes` on top. Throws unless the whole is valid. */
export function changeSetting(setting: CompanySetting, stored: StoredSettings, changes: Fields): Fields {
  const { key, schema } = setting;
  const given = Object.entries(validate(changesSchemaOf(setting).strict(), changes, key));
  const valid = Object.fromEntries(given.filter(([field]) => Object.hasOwn(changes, field)));
  validate(schema, { ...readSetting(setting, stored), ...valid }, key);
  return { ...stored[key], ...valid };
}

export function settingCommand(setting: CompanySetting): Action {
  return defineAction({
    id: setting.key,
    args: changesSchemaOf(setting),
    when: [isAdmin],
    current: (get) => get(COMPANY_SETTINGS).read(setting),
    run: (changes, get) => get(SAVE_COMPANY_SETTING)(setting, changes),
  });
}
