import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A signing key, or a password's verifier. */
export const PLAIN_SECRET = /PRIVATE KEY|[0-9a-f]{700}/;

const pathsIn = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((path) => join(folder, path))];

export const openToOthers = (folder) => pathsIn(folder).filter((path) => statSync(path).mode & 0o077);

/** The bytes of the database, its journal and the outbox. */
export function bytesIn(data) {
  const database = readdirSync(data).filter((name) => name.startsWith('plinth.sqlite'));
  const mails = readdirSync(join(data, 'outbox')).map((name) => join('outbox', name));
  return [...database, ...mails].map((name) => readFileSync(join(data, name), 'latin1')).join('\n');
}
