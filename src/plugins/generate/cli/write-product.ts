// Makes one product from the photos on a disk.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { folderNames, writeModel } from '../../../cli/write-model';
import { baseName } from '../../../contracts/files';
import { plainMessage } from '../../../contracts/message';
import { Refusal } from '../../../pipeline/refusal';
import { formatCorners } from '../contract/corners';
import { formatSize } from '../contract/dimensions';
import type { Recipe } from '../contract/generation';
import { isDoubt } from '../contract/notes';
import { conversionOf, generate } from '../pipeline/generate';
import type { Photo } from '../pipeline/photo';

const UNREADABLE: Record<string, string> = { ENOENT: 'there is no such file.', EISDIR: 'it is a folder, not a file.' };

export const read = (path: string): Promise<Uint8Array> =>
  readFile(path).catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new Refusal(plainMessage(`${baseName(path)}: ${UNREADABLE[code] ?? message}`));
  });

const photoAt = async (path: string): Promise<Photo> => ({ name: path, bytes: await read(path) });

/** One size goes into `out` itself, and several into a folder each. Returns whether a result is in doubt. */
export async function writeProduct(path: string, recipe: Recipe, out: string): Promise<boolean> {
  const own = new Map<string, Photo>();
  for (const { photo } of recipe.sizes) if (photo) own.set(photo, await photoAt(photo));
  const made = await generate({ ...(await photoAt(path)), own }, recipe);
  const names = recipe.sizes.map(({ size }) => formatSize(size));
  const folders = folderNames(
    names.map((name) => name.replaceAll(' × ', 'x').replace('Ø', 'round').replaceAll(' ', '-')),
  );
  for (const [at, each] of made.entries()) {
    console.log(`Making ${names[at]}`);
    const folder = made.length > 1 ? join(out, folders[at]!) : out;
    await writeModel({ document: each.document, conversion: conversionOf(each) }, folder, {
      wall: recipe.kind === 'wall-art',
    });
    if (each.found?.corners) console.log(`  Found --corners "${formatCorners(each.found.corners)}"`);
    if (each.notes.some(isDoubt))
      console.log(`  In doubt: look at ${join(folder, 'poster.jpeg')} before you publish it.`);
  }
  return made.some(({ notes }) => notes.some(isDoubt));
}
