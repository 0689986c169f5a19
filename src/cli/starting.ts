// What the verbs that run until they are stopped have in common.
import { existsSync } from 'node:fs';
import { DECLARED, readServerSettings } from '../server/features';
import { Features } from '../server/platform/features';
import { configureLog, log } from '../server/platform/monitoring/log';
import { SETTING_NAMES, type Settings, type SettingsSource } from '../server/platform/settings/settings';

/** Only warnings: a variable may be meant for another version, or for a script. */
function warnOfUnreadSettings(features: Features): void {
  for (const name of Object.keys(process.env)) {
    if (!name.startsWith('PLINTH_') || SETTING_NAMES.includes(name)) continue;
    const owner = DECLARED.find(({ settings }) => settings && name in settings.shape);
    if (!owner) log.warn(`${name} is no setting of the server`);
    else if (!features.isOn(owner.plugin)) log.warn(`${name} has no effect, since the plugin "${owner.plugin}" is off`);
  }
}

export async function settingsForStart(flags: SettingsSource): Promise<Settings> {
  const { settings, features } = await readServerSettings(process.env, flags);
  configureLog(settings);
  warnOfUnreadSettings(features);
  return settings;
}

/** Puts the system's error in terms of the setting that caused it. */
export function explainStart(error: NodeJS.ErrnoException, settings: Settings): Error {
  const { PLINTH_PORT: port, PLINTH_HOST: host, PLINTH_DATA: data } = settings;
  const { code, syscall, path } = error;
  if (code === 'EADDRINUSE') return new Error(`Port ${port} is in use. Choose another with --port.`);
  if (syscall === 'listen' && code === 'EACCES')
    return new Error(`This user may not listen on port ${port}. Choose another with --port.`);
  if (syscall === 'listen' || (error as { hostname?: string }).hostname === host)
    return new Error(`${host} is no address of this machine. Choose another with --host.`);
  if (path?.startsWith(data) && code === 'EACCES' && existsSync(path) && path !== data)
    return new Error(`This user may not open ${path}. Make it the owner of all in the data folder.`);
  if (path?.startsWith(data))
    return new Error(`Cannot write to the data folder ${data} (${code}). Choose another with --data.`);
  return error;
}
