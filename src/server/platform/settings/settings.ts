import { join, resolve } from 'node:path';
import { z } from 'zod';
import { SMALL_FILE_BYTES } from '../../../contracts/files';
import { planSchema } from '../../../contracts/plans';
import { httpSettings } from '../http/settings';
import { identitySettings } from '../identity/settings';
import { defaultSender } from '../mail/sender';
import { monitoringSettings } from '../monitoring/settings';
import { outboundSettings } from '../outbound/settings';
import { PACKAGE_ROOT } from '../package-root';
import { jobLimitsOf, jobSettings, type JobLimits } from '../queue/settings';
import { storageSettings } from '../storage/settings';

const SHIPPED_LIST = join(PACKAGE_ROOT, 'plugins.json');

const count = z.coerce.number().int().min(1);
const origin = z
  .url({ protocol: /^https?$/, abort: true, error: 'must be an address such as https://3d.example.com' })
  .refine((url) => new URL(url).pathname === '/', 'must have no path')
  .transform((url) => new URL(url).origin);

const environmentSchema = z.object({
  PLINTH_PORT: z.coerce.number().int().min(0).max(65535).default(4800),
  PLINTH_HOST: z.string().default('127.0.0.1'),
  PLINTH_DATA: z.string().default('data'),
  PLINTH_PUBLIC_URL: origin.optional(),
  PLINTH_PLUGINS: z.string().default(SHIPPED_LIST),
  /** Set by `plinth plugin dev`: an open workbench reloads when it changes. */
  PLINTH_PLUGIN_BUILD: z.string().optional(),
  PLINTH_MAX_FILE_BYTES: count.optional(),
  PLINTH_DEFAULT_PLAN: planSchema.default('BASIC'),
  PLINTH_KEEP_RELEASES: count.default(20),
  PLINTH_MAIL_FROM: z.string().optional(),
  PLINTH_OPERATOR_EMAIL: z.email().optional(),
  ...identitySettings,
  ...storageSettings,
  ...jobSettings,
  ...httpSettings,
  ...monitoringSettings,
  ...outboundSettings,
  DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: 'must be a postgres:// address' }).optional(),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp:// or smtps:// address' }).optional(),
});

/** A feature adds the type of its `settings` to this interface. */
export interface FeatureSettings {}

/** The operator's settings, under the names of their environment variables. */
export type Settings = z.output<typeof environmentSchema> & JobLimits & FeatureSettings & { PLINTH_MAIL_FROM: string };

export type SettingsSource = Record<string, string | undefined>;

type Pair = [given: keyof Settings, needed: keyof Settings];

export interface SettingsGroup {
  shape: z.ZodRawShape;
  /** Settings that need another. Half of a pair would silently leave a service off or unsafe. */
  needs?: Pair[];
}

export const SETTING_NAMES = Object.keys(environmentSchema.shape);

export const together = (...[first, second]: Pair): Pair[] => [
  [first, second],
  [second, first],
];

const NEEDS: Pair[] = [
  ...together('PLINTH_GOOGLE_CLIENT_ID', 'PLINTH_GOOGLE_CLIENT_SECRET'),
  ...together('PLINTH_FACEBOOK_CLIENT_ID', 'PLINTH_FACEBOOK_CLIENT_SECRET'),
  ...together('PLINTH_COGNITO_POOL_ID', 'PLINTH_COGNITO_CLIENT_ID'),
  ['PLINTH_COGNITO_PROVIDERS', 'PLINTH_COGNITO_DOMAIN'],
  ...together('PLINTH_S3_ACCESS_KEY', 'PLINTH_S3_SECRET_KEY'),
  ['PLINTH_S3_ENDPOINT', 'PLINTH_S3_BUCKET'],
  ['PLINTH_S3_ACCESS_KEY', 'PLINTH_S3_BUCKET'],
];

/** Later sources win. An empty value counts as not set. */
const merge = (sources: SettingsSource[]): SettingsSource =>
  Object.fromEntries(sources.flatMap((source) => Object.entries(source)).filter(([, value]) => value));

export const pluginListPath = (sources: SettingsSource[]): string =>
  resolve(merge(sources).PLINTH_PLUGINS ?? SHIPPED_LIST);

/** The platform's settings alone, for what runs no feature. */
export const readSettings = (...sources: SettingsSource[]): Settings => readSettingsWith([], sources);

/** One error names every fault, and quotes no value. */
export function readSettingsWith(groups: SettingsGroup[], sources: SettingsSource[]): Settings {
  const given = merge(sources);
  const schema = groups.reduce<z.ZodObject>((whole, { shape }) => whole.extend(shape), environmentSchema);
  const { data, error } = schema.safeParse(given);
  const settings = data as (z.output<typeof environmentSchema> & FeatureSettings) | undefined;
  const pairs = [...NEEDS, ...groups.flatMap(({ needs = [] }) => needs)];
  const faults = [
    ...(error?.issues ?? []).map(({ path, message }) => `${String(path[0])}: ${message}`),
    ...pairs.filter(([name, needed]) => given[name] && !given[needed]).map((pair) => `${pair.join(' needs ')} too`),
  ];
  if (!settings || faults.length) throw new Error(faults.map((fault) => `Wrong setting: ${fault}`).join('\n'));
  return {
    ...settings,
    ...jobLimitsOf(settings),
    PLINTH_DATA: resolve(settings.PLINTH_DATA),
    PLINTH_PLUGINS: resolve(settings.PLINTH_PLUGINS),
    PLINTH_MAIL_FROM: settings.PLINTH_MAIL_FROM ?? defaultSender(settings),
  };
}

/** The largest file that a server reads whole, such as a texture, a photo or a panorama. */
export const assetLimitOf = (settings: Settings): number => settings.PLINTH_MAX_FILE_BYTES ?? SMALL_FILE_BYTES;
