// The settings that a job's process gets. It parses untrusted files, so it gets no secret that it does not need.
import { environmentForChild } from '../child-environment';
import type { StoreSettings } from '../files/file-store';
import type { LogSettings } from '../monitoring/log';
import type { Settings } from '../settings/settings';

export type JobSettings = StoreSettings &
  LogSettings &
  Pick<Settings, 'PLINTH_MAX_FILE_BYTES' | 'PLINTH_JOB_MEMORY_MB'>;

export function jobSettingsOf(settings: Settings): JobSettings {
  const { PLINTH_DATA, PLINTH_MAX_FILE_BYTES, PLINTH_JOB_MEMORY_MB, PLINTH_LOG_LEVEL, PLINTH_LOG_FORMAT } = settings;
  const bucket = Object.fromEntries(Object.entries(settings).filter(([name]) => name.startsWith('PLINTH_S3_')));
  return {
    ...(bucket as StoreSettings),
    PLINTH_DATA,
    PLINTH_MAX_FILE_BYTES,
    PLINTH_JOB_MEMORY_MB,
    PLINTH_LOG_LEVEL,
    PLINTH_LOG_FORMAT,
  };
}

/** Without keys in the settings, the AWS SDK finds the bucket's by itself. */
export function jobEnvironmentOf({ PLINTH_S3_BUCKET, PLINTH_S3_ACCESS_KEY }: Settings): Record<string, string> {
  if (!PLINTH_S3_BUCKET) return environmentForChild();
  return environmentForChild((name) => name.startsWith('AWS_') && !(PLINTH_S3_ACCESS_KEY && /KEY|TOKEN/.test(name)));
}
