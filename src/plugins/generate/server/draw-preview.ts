import type { Recipe } from '../contract/generation';
import { describeNote, type Note } from '../contract/notes';
import type { Message } from '../../../contracts/message';
import type { GeneratedModel } from '../pipeline/assemble';
import { generate, type ProductPhoto } from '../pipeline/generate';
import { writeGlb } from '../../../pipeline/io';
import { Refusal } from '../../../pipeline/refusal';
import { HttpError } from '../../../server/platform/errors/http-error';

/** Enough for a panel, and quick enough to follow typing. */
const TEXTURE_SIDE = 1024;

export interface Preview {
  glb: string;
  notes: Note[][];
  noteDetails: Message[][];
  found: NonNullable<GeneratedModel['found']>;
}

export async function draw({
  photo,
  recipe,
  show,
}: {
  photo: ProductPhoto;
  recipe: Recipe;
  show: number;
}): Promise<Preview> {
  const made = await generate(photo, recipe, TEXTURE_SIDE).catch((error: unknown) => {
    throw error instanceof Refusal ? new HttpError(400, error.detail) : error;
  });
  const { document } = made[show] ?? made[0]!;
  return {
    glb: Buffer.from(await writeGlb(document)).toString('base64'),
    notes: made.map(({ notes }) => notes),
    noteDetails: made.map(({ notes }) => notes.map(describeNote)),
    found: made[recipe.sizes.findIndex((size) => !size.photo)]?.found ?? {},
  };
}
