import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../settings/settings';

export const outboxOf = ({ PLINTH_DATA }: Settings): string => join(PLINTH_DATA, 'outbox');

/** A mail's recipients and its Reply-To address. */
function partiesOf(mail: string): string[] {
  const head = mail.slice(0, mail.search(/\r?\n\r?\n/)).replace(/\r?\n[ \t]+/g, ' ');
  return [...head.matchAll(/^(?:To|Reply-To): *<?([^\s<>]+)/gim)].map(([, address]) => address!.toLowerCase());
}

/** Removes the mails to, or on behalf of, any of these addresses. */
export async function removeMails(settings: Settings, addresses: string[]): Promise<void> {
  const folder = outboxOf(settings);
  const wanted = new Set(addresses.map((address) => address.toLowerCase()));
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    if (!name.endsWith('.eml')) continue;
    // Another deletion may have just removed it.
    const mail = await readFile(join(folder, name), 'utf8').catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? '' : Promise.reject(error),
    );
    if (partiesOf(mail).some((address) => wanted.has(address))) await rm(join(folder, name), { force: true });
  }
}
