import { existsSync } from 'node:fs';
import { lchown, lstat, mkdir, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { OWNER_ONLY, tighten, tightenTree } from '../owner-only';
import type { Settings } from '../settings/settings';

const OWN_ENTRY = /^(plinth\.(sqlite(-wal|-shm)?|lock|reserve)|secret\.key|files|outbox)$/;
const MADE_AT_START = ['secret.key', 'plinth.reserve', 'plinth.lock', 'files', 'files/store-id'];
const SYSTEM_ENTRY = /^(\..*|lost\+found)$/;

export async function makeDataFolder({ PLINTH_DATA }: Settings): Promise<void> {
  await mkdir(PLINTH_DATA, { recursive: true, mode: OWNER_ONLY.folder });
}

/** Makes Plinth's files owner-only. A folder that holds other things too, such as `/srv`, keeps its own mode. */
export async function tightenDataFolder({ PLINTH_DATA }: Settings): Promise<void> {
  // With PostgreSQL and a bucket, a worker or a command needs none.
  if (!existsSync(PLINTH_DATA)) return;
  const names = await readdir(PLINTH_DATA);
  const own = names.filter((name) => OWN_ENTRY.test(name));
  for (const name of own) await tightenTree(join(PLINTH_DATA, name));
  if (names.every((name) => own.includes(name) || SYSTEM_ENTRY.test(name))) await tighten(PLINTH_DATA);
}

/** Gives files that a command run as root created to the folder's owner, or the server could not open them. */
export async function handToOwner({ PLINTH_DATA }: Settings): Promise<void> {
  if (process.getuid?.() !== 0 || !existsSync(PLINTH_DATA)) return;
  const { uid, gid } = await stat(PLINTH_DATA);
  for (const path of uid ? MADE_AT_START.map((name) => join(PLINTH_DATA, name)) : [])
    if (existsSync(path) && (await lstat(path)).uid === 0) await lchown(path, uid, gid);
}
