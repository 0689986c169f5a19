// The one place where the server finds its features.
import type { Feature } from './platform/feature';
import { Features, storedBy, type Declared } from './platform/features';
import { readPluginList } from './platform/plugins/plugins';
import { pluginListPath, readSettingsWith, type Settings, type SettingsSource } from './platform/settings/settings';

const OWN = import.meta.glob<Feature>('./{platform,domain}/*/feature.ts', { import: 'default', eager: true });
const HALVES = import.meta.glob<Feature>('../plugins/*/server/index.ts', { import: 'default', eager: true });

export const DECLARED: Declared[] = [
  ...Object.values(OWN),
  ...Object.entries(HALVES).map(([path, half]) => ({ ...half, plugin: path.split('/')[2] })),
];

export const STORED = storedBy(DECLARED);

export const featuresOf = (listed: readonly string[]): Features => new Features(DECLARED, listed);

/** The settings of the platform and of each feature that is on. */
export async function readServerSettings(
  ...sources: SettingsSource[]
): Promise<{ settings: Settings; features: Features }> {
  const features = featuresOf(await readPluginList(pluginListPath(sources)));
  const groups = features.on.flatMap(({ settings }) => settings ?? []);
  return { settings: readSettingsWith(groups, sources), features };
}
