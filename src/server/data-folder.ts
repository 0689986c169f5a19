import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { OWNER_ONLY, tighten, tightenTree } from './adapters/files/owner-only';
import type { Settings } from './settings';

const OWN_ENTRY = /^(plinth\.(sqlite(-wal|-shm)?|lock|reserve)|secret\.key|files|outbox)$/;
const SYSTEM_ENTRY = /^(\..*|lost\+found)$/;

export async function makeDataFolder({ PLINTH_DATA }: Settings): Promise<void> {
  await mkdir(PLINTH_DATA, { recursive: true, mode: OWNER_ONLY.folder });
}

/** Makes all that is Plinth's owner-only. A folder that holds other things too, such as `/srv`, keeps its own mode. */
export async function tightenDataFolder({ PLINTH_DATA }: Settings): Promise<void> {
  // With PostgreSQL and a bucket, a worker or a command needs none.
  if (!existsSync(PLINTH_DATA)) return;
  const names = await readdir(PLINTH_DATA);
  const own = names.filter((name) => OWN_ENTRY.test(name));
  for (const name of own) await tightenTree(join(PLINTH_DATA, name));
  if (names.every((name) => own.includes(name) || SYSTEM_ENTRY.test(name))) await tighten(PLINTH_DATA);
}
