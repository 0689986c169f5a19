import type { Corners } from './contract/corners';
import { isDoubt, type Note } from './contract/notes';
import type { PreviewRequest } from './studio-form';

export interface Doubt {
  note: Note;
  /** The row that it concerns. Absent for a doubt about the product's photo. */
  row?: number;
  /** That row's own photo, as the preview had it. */
  own?: { path: string; corners?: Corners | null };
}

/** Each doubt once. All sizes that share a photo repeat what is doubtful about it. */
export function doubtsOf({ recipe, rows }: PreviewRequest, notes: Note[][]): Doubt[] {
  const doubts = new Map<string, Doubt>();
  rows.forEach(({ at, text }, place) => {
    const { photo: path, corners } = recipe.sizes[place]!;
    const own = path ? { path, corners } : undefined;
    for (const note of notes[place]?.filter(isDoubt) ?? []) {
      const isAboutSize = note.about === 'proportions';
      if (isAboutSize && text === undefined) continue;
      const row = isAboutSize || own ? at : undefined;
      doubts.set(`${note.about} ${row}`, { note, row, own });
    }
  });
  return [...doubts.values()];
}
