// What there is to say about a model that was made from a photo.
import { z } from 'zod';
import type { Message } from '../../../contracts/message';
import { joined } from '../../../contracts/messages';
import { noteMessages } from './messages';

/** A result with one of these waits as a draft, until a person has looked at it. */
const DOUBTS = ['backgroundKept', 'cornersFound', 'framed', 'paleBorder', 'proportions', 'ragged', 'slanted'] as const;

/** A warning about one size. `size` is empty when it applies to all of them. */
export const noteSchema = z.object({
  about: z.enum(['cropped', 'hungSideways', 'coarse', 'reshaped', ...DOUBTS]),
  size: z.string(),
  percent: z.number().optional(),
});
export type Note = z.infer<typeof noteSchema>;

export const isDoubt = ({ about }: Pick<Note, 'about'>): boolean => DOUBTS.some((doubt) => doubt === about);

export const describeNote = ({ about, percent = 0 }: Note): Message =>
  about === 'cropped' || about === 'reshaped' || about === 'proportions'
    ? noteMessages[about]({ percent })
    : noteMessages[about]();

/** With the size that it is about. */
export const warningOf = (note: Note): Message =>
  note.size ? joined.about({ subject: note.size, cause: describeNote(note) }) : describeNote(note);

/** The doubt that a stored warning stands for, if any. */
export function doubtIn({ code, values }: Message): Pick<Note, 'about' | 'size'> | undefined {
  const cause = (values.cause as Message | undefined)?.code ?? code;
  const about = DOUBTS.find((doubt) => cause === `generation.${doubt}`);
  return about && { about, size: String(values.subject ?? '') };
}
