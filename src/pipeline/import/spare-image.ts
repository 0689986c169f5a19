// A texture whose name was garbled beyond repair may still be the one image beside the model that nothing uses.
import { posix } from 'node:path';
import sharp from 'sharp';
import { baseName, extensionOf, foreignTo, isLitter, modelsAmong, withoutExtension } from '../../contracts/files';
import { looseKeysOf, mentionsIn, namedBy, namesIn } from '../../contracts/names/mentions';
import { IMAGE_ENDING } from '../../contracts/names/name-keys';
import { isGarbled, mayStandIn, roleOf, type ImageRole } from '../../contracts/names/stand-ins';
import { MAX_IMAGE_PIXELS } from '../limits';
import { UnusableFile, type FileSet } from './file-set';
import { referencedName } from './references';

/** In a folder with more, an image is too likely to be another model's, and they would take long to read. */
const MAX_NEIGHBOURS = 20;
const SIDE = 32;

const stemOf = (path: string): string => withoutExtension(baseName(path)).toLowerCase();
const unlessUnusable = (error: unknown): undefined => {
  if (!(error instanceof UnusableFile)) throw error;
};

/** What its pixels say that an image is for. Undefined if they cannot be read. */
async function roleByLook(bytes: Uint8Array): Promise<ImageRole | undefined> {
  const data = await sharp(bytes, { limitInputPixels: MAX_IMAGE_PIXELS, failOn: 'error' })
    .resize(SIDE, SIDE, { fit: 'fill' })
    .flatten()
    .toColourspace('srgb')
    .raw()
    .toBuffer()
    .catch(() => undefined);
  if (!data) return undefined;
  const pixels = Array.from({ length: SIDE ** 2 }, (_, at) => [...data.subarray(at * 3, at * 3 + 3)]);
  const shareOf = (some: number[][], test: (pixel: number[]) => boolean): number =>
    some.filter(test).length / some.length;
  const isNear = (to: number[], within: number) => (pixel: number[]) =>
    pixel.every((value, at) => Math.abs(value - to[at]!) <= within);
  if (shareOf(pixels, isNear([128, 128, 245], 45)) > 0.7) return 'normal';

  // A render or a product photo has a plain background at its sides, and something else in the middle.
  const rows = Array.from({ length: SIDE }, (_, row) => pixels.slice(row * SIDE, (row + 1) * SIDE));
  const plainSides = rows.filter((row) => [row[1]!, row.at(-2)!, row.at(-1)!].every(isNear(row[0]!, 8)));
  const withSubject = plainSides.filter((row) => !row.every(isNear(row[0]!, 40)));
  const hasMargins = [rows[0]!, rows.at(-1)!].every((row) => row.every(isNear(row[0]!, 16)));
  if (hasMargins && plainSides.length > SIDE * 0.9 && withSubject.length > SIDE / 8) return 'picture';
  return shareOf(pixels, (pixel) => Math.max(...pixel) - Math.min(...pixel) < 6) > 0.98 ? 'data' : 'colour';
}

export class SpareImages {
  private mentions: Promise<string[] | undefined> | undefined;

  constructor(
    private readonly files: FileSet,
    private readonly model: { path: string; bytes: Uint8Array },
  ) {}

  /** The image that can only be meant by this reference, if there is just one. `use` is what the material wants. */
  async find(reference: string, from: string, use?: ImageRole): Promise<string | undefined> {
    const name = referencedName(reference);
    if (!IMAGE_ENDING.test(name) || !isGarbled(name)) return undefined;
    const fitting = (await this.inOwnFolder(reference, from)).filter((path) => mayStandIn(baseName(path), name));
    const mentions = fitting.length ? await (this.mentions ??= this.findMentions()) : undefined;
    // Without its own name among them, the search has not seen which images are in use.
    const isUsed = namedBy(mentions ?? []);
    if (!mentions || !isUsed(name)) return undefined;

    const settled = new Set([name, ...(await this.files.list()).map(baseName)].flatMap(looseKeysOf));
    const rivals = mentions
      .map(namesIn)
      .filter((names) => !names.flatMap(looseKeysOf).some((key) => settled.has(key)))
      .flat();
    const suitable: string[] = [];
    for (const path of fitting.filter((each) => !isUsed(each)))
      if (await this.suits(path, use ?? roleOf(name))) suitable.push(path);
    const [only] = suitable;
    if (!only || suitable.length > 1) return undefined;
    const role = roleOf(baseName(only));
    const isContested = rivals.some(
      (rival) => mayStandIn(baseName(only), rival) && (role !== 'colour' || roleOf(rival) === 'colour'),
    );
    return isContested ? undefined : only;
  }

  /** The images in the folder that the reference names, or else beside the file that has it, or in one folder below. */
  private async inOwnFolder(reference: string, from: string): Promise<string[]> {
    const all = await this.files.list();
    const models = modelsAmong(all, this.files.formats).map(({ path }) => path);
    const isForeign = foreignTo(this.model.path, models);
    const images = all.filter((path) => IMAGE_ENDING.test(path) && !isLitter(path) && !isForeign(path));
    const home = posix.dirname(from);
    const named = posix.join(home, posix.dirname(reference.replaceAll('\\', '/')));
    const inFolder = (folder: string): string[] =>
      images.filter((path) => posix.dirname(path).toLowerCase() === folder.toLowerCase());
    const near = images.filter((path) => [posix.dirname(path), posix.dirname(posix.dirname(path))].includes(home));
    const found = inFolder(named).length || named === home ? inFolder(named) : near;
    // An image that is named after a model is its preview.
    return found.filter((path) => !models.some((model) => stemOf(model) === stemOf(path)));
  }

  private async suits(path: string, use: ImageRole): Promise<boolean> {
    const named = roleOf(baseName(path));
    if (named !== 'colour' && named !== use) return false;
    const bytes = await this.files.read(path).catch(unlessUnusable);
    if (!bytes) return false;
    const look = await roleByLook(bytes);
    // A height map is grey and packed maps are coloured, so a name that says what the image is for wins.
    if (!look || named !== 'colour') return named === use && look !== 'picture';
    return look === use || (look === 'data' && use === 'colour');
  }

  /** The file names in the model, and in the models and material files that may share its images. */
  private async findMentions(): Promise<string[] | undefined> {
    const { files, model } = this;
    const all = await files.list();
    const models = modelsAmong(all, files.formats).map(({ path }) => path);
    const isForeign = foreignTo(model.path, models);
    const neighbours = [...models, ...all.filter((path) => extensionOf(path) === 'mtl' && !isLitter(path))].filter(
      (path) => path !== model.path && !isForeign(path) && !['obj', 'stl'].includes(extensionOf(path)),
    );
    if (neighbours.length > MAX_NEIGHBOURS) return undefined;
    const mentions = await mentionsIn(() => [model.bytes]);
    for (const path of neighbours) {
      const bytes = await files.read(path).catch(unlessUnusable);
      if (bytes) mentions.push(...(await mentionsIn(() => [bytes])));
    }
    return mentions;
  }
}
