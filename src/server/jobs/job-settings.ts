// The settings that a job's process gets. It parses untrusted files, so it gets no secret that it does not need.
import type { StoreSettings } from '../adapters/files/file-store';
import type { LogSettings } from '../monitoring/log';
import type { Settings } from '../settings';

export type JobSettings = StoreSettings & LogSettings & Pick<Settings, 'PLINTH_MAX_FILE_BYTES'>;

/** What the system, Node and the image library read. */
const SYSTEM_VARIABLE =
  /^(PATH|HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TE?MP|TZ|LANG|LC_\w+|NODE_(ENV|OPTIONS|EXTRA_CA_CERTS|V8_COVERAGE)|SSL_CERT_(FILE|DIR)|(DY)?LD_\w+|MALLOC_\w+|UV_\w+|VIPS_\w+)$/i;

export function jobSettingsOf(settings: Settings): JobSettings {
  const { PLINTH_DATA, PLINTH_MAX_FILE_BYTES, PLINTH_LOG_LEVEL, PLINTH_LOG_FORMAT } = settings;
  const bucket = Object.fromEntries(Object.entries(settings).filter(([name]) => name.startsWith('PLINTH_S3_')));
  return { ...(bucket as StoreSettings), PLINTH_DATA, PLINTH_MAX_FILE_BYTES, PLINTH_LOG_LEVEL, PLINTH_LOG_FORMAT };
}

/** The system variables of this process's environment, plus any that is `needed`. */
export function environmentForChild(needed = (_name: string): boolean => false): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => SYSTEM_VARIABLE.test(name) || needed(name));
  return Object.fromEntries(kept) as Record<string, string>;
}

/** Without keys in the settings, the AWS SDK finds the bucket's by itself. */
export function jobEnvironmentOf({ PLINTH_S3_BUCKET, PLINTH_S3_ACCESS_KEY }: Settings): Record<string, string> {
  if (!PLINTH_S3_BUCKET) return environmentForChild();
  return environmentForChild((name) => name.startsWith('AWS_') && !(PLINTH_S3_ACCESS_KEY && /KEY|TOKEN/.test(name)));
}
