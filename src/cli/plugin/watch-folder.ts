import { existsSync, readdirSync, watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';

/**
 * Calls `onChange` for any change in or below a folder. On Linux, Node's own recursive watch follows each file, and
 * loses one that an editor saves by replacing it.
 */
export function watchFolder(root: string, onChange: () => void): void {
  const watchers = new Map<string, FSWatcher>();

  function add(folder: string): void {
    try {
      if (!watchers.has(folder)) watchers.set(folder, watch(folder, changed).on('error', changed));
      for (const entry of readdirSync(folder, { withFileTypes: true }))
        if (entry.isDirectory()) add(join(folder, entry.name));
    } catch (error) {
      if (folder === root && !watchers.size) throw error;
    }
  }

  function changed(): void {
    for (const [folder, watcher] of watchers) if (!existsSync(folder) && watchers.delete(folder)) watcher.close();
    add(root);
    onChange();
  }

  add(root);
}
