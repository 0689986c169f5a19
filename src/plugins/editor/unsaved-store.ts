// Unsaved edits are kept in localStorage, so they survive a crash, a closed tab and an expired session.
import { z } from 'zod';
import { documentSchema } from '../../contracts/document';
import { messageSchema } from '../../contracts/message';

const unsavedSchema = z.object({
  model: z.uuid(),
  name: z.string(),
  time: z.number(),
  /** The saved document that the edits began from. */
  base: documentSchema,
  document: documentSchema,
  /** What was typed into fields that do not take it. */
  refused: z
    .array(z.object({ key: z.string(), text: z.string(), label: z.string(), refusal: messageSchema }))
    .default([]),
});
export type Unsaved = z.infer<typeof unsavedSchema>;
export type StoredEdits = Unsaved & { key: string };

const prefixOf = (user: string): string => `plinth.unsaved.${user}.`;

/** Each opening of a model has a key of its own, so that two tabs never overwrite each other. */
export const newKey = (user: string): string => prefixOf(user) + crypto.getRandomValues(new Uint32Array(2)).join('-');

/** False when the browser has no room, or allows no storage. */
export function storeEdits(key: string, unsaved: Unsaved): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(unsaved));
    return true;
  } catch {
    return false;
  }
}

export const removeEdits = (key: string): void => localStorage.removeItem(key);

/** Locks a key until the returned function is called, or the tab closes or crashes. Plain HTTP has no Web Locks. */
export function lockKey(key: string): () => void {
  let release = (): void => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  void navigator.locks?.request(key, () => held);
  return release;
}

function read(key: string): StoredEdits[] {
  try {
    return [{ ...unsavedSchema.parse(JSON.parse(localStorage.getItem(key) ?? '')), key }];
  } catch {
    return [];
  }
}

/** A user's edits that no tab is working on, the newest first. */
export async function abandonedEdits(user: string): Promise<StoredEdits[]> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefixOf(user)) && !held.some(({ name }) => name === key))
    .flatMap(read)
    .toSorted((a, b) => b.time - a.time);
}
