// What a shopper has saved, as `model/variant`. It stays in their browser, on the site that shows the viewer.

const KEY = 'plinth-collection';
/** The fallback for a frame that may not use storage. */
let remembered: string[] = [];

function saved(): string[] {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(KEY) ?? '[]');
    return Array.isArray(stored) ? stored : [];
  } catch {
    return remembered;
  }
}

export const isSaved = (item: string): boolean => saved().includes(item);

export function setSaved(item: string, save: boolean): void {
  remembered = [...saved().filter((other) => other !== item), ...(save ? [item] : [])];
  try {
    localStorage.setItem(KEY, JSON.stringify(remembered));
  } catch {
    // Without storage, the collection lasts until the page closes.
  }
}
