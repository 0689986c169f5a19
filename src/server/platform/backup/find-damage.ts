import type { StoredBy } from '../features';
import type { IndexedFile, Manifest } from './format';
import { Inspection, type Damage } from './inspection';
import { filesOf } from './read-backup';

/** The files that the rows name and the backup lacks, or has in another form than they were stored in. */
export async function findDamage(
  folder: string,
  { createdAt }: Manifest,
  stored: readonly StoredBy[],
  lost: string[] = [],
): Promise<Damage[]> {
  const index = new Map<string, IndexedFile>();
  for await (const file of filesOf(folder)) index.set(file.key, file);
  for (const key of lost) index.delete(key);
  const inspection = new Inspection(folder, Date.parse(createdAt), index);
  for (const { checkBackup } of stored) await checkBackup?.(inspection);
  return [...inspection.damage.values()];
}

export function describeDamage(damage: Damage[]): string {
  const count = damage.length === 1 ? '1 file that its rows name is' : `${damage.length} files that its rows name are`;
  return [
    `The backup is not whole: ${count} missing or damaged.`,
    ...damage.map(({ key, fault, owner }) => `  ${key} ${fault} (${owner})`),
    'Copy each into the store from the "files" folder of an earlier backup. The manual says what to do without one.',
  ].join('\n');
}
