// Which files of a delivery each model needs, so that it is uploaded with those alone.
import { chunksOf, type DeliveredFile } from '../file-content';
import { baseName, extensionOf, folderOf, foreignTo, formatOf, sharedSteps } from '../files';
import type { Format } from '../formats';
import { fold } from '../text';
import { byteString } from './code-pages';
import { looseKeysOf, mentionsIn, namesIn } from './mentions';
import { mayStandIn } from './stand-ins';

/** Only these build one model of several model files. Elsewhere such a name says where the file came from. */
export const spansFiles = (format?: string): boolean => format === 'usd' || format === 'step';
/** A STEP file also names itself, and the file that it was copied from. */
const IS_STEP_PART = /(DOCUMENT_FILE|EXTERNAL_SOURCE|IDENTIFICATION_ASSIGNMENT)\s*\(/i;

/** How many leading folders two paths share. */
const sharedDepth = (a: string, b: string): number => sharedSteps(folderOf(a), folderOf(b));

/** The way from one file's folder to another file. */
const wayTo = (from: string, to: string): string =>
  '../'.repeat(folderOf(from).length - sharedDepth(from, to)) + to.split('/').slice(sharedDepth(from, to)).join('/');

/** Binary USD and gzip compress the names in them, so a search finds none. */
async function hidesNames(file: DeliveredFile): Promise<boolean> {
  for await (const chunk of chunksOf(file)) {
    const head = byteString(chunk.subarray(0, 8));
    return head === 'PXR-USDC' || head.startsWith('\x1f\x8b');
  }
  return false;
}

export interface Companions<F> {
  /** The files that the model names, itself or through another file. */
  named: F[];
  /** Images that may be meant by a garbled name, unless another model names them. */
  standIns: F[];
  /** Files that it may name where a search cannot see it. */
  unseen: F[];
}

/** Searches one delivery. A file that several models share is read once. */
export class CompanionSearch<F extends DeliveredFile> {
  private readonly mentions = new Map<DeliveredFile, Promise<string[]>>();
  private readonly keys: Map<F, string[]>;
  private readonly extensions: string[];

  /** `models` are the paths of all the delivery's models. */
  constructor(
    private readonly candidates: readonly F[],
    private readonly models: readonly string[],
    private readonly formats: readonly Format[],
  ) {
    this.keys = new Map(candidates.map((file) => [file, looseKeysOf(baseName(file.path))]));
    this.extensions = [...new Set(candidates.map(({ path }) => extensionOf(path)))].filter((each) =>
      /^\w+$/.test(each),
    );
  }

  async companionsOf(model: DeliveredFile): Promise<Companions<F>> {
    const isForeign = foreignTo(model.path, this.models);
    const named = new Set<F>();
    const near = this.candidates.filter(({ path }) => !formatOf(path, this.formats) && !isForeign(path));
    const standIns: F[] = [];
    let unseen: F[] = [];
    const referrers = new Set(this.candidates.length ? [model] : []);
    for (const from of referrers) {
      const found = await this.namedIn(from, isForeign);
      // A model that was renamed with its library still names the old one.
      const library = from.path.replace(/\.obj$/i, '.mtl').toLowerCase();
      if (from === model && !found.some(({ path }) => extensionOf(path) === 'mtl'))
        found.push(...this.candidates.filter(({ path }) => path.toLowerCase() === library));
      for (const file of found.filter((each) => each !== model)) {
        named.add(file);
        if (extensionOf(file.path) === 'mtl' || formatOf(file.path, this.formats)) referrers.add(file);
      }
      if (await hidesNames(from)) unseen = near;
      const wanted = await this.unmatchedIn(from, found);
      standIns.push(...near.filter(({ path }) => wanted.some((name) => mayStandIn(baseName(path), name))));
    }
    return { named: [...named], standIns, unseen };
  }

  private mentionsOf(file: DeliveredFile): Promise<string[]> {
    if (!this.mentions.has(file)) this.mentions.set(file, mentionsIn(chunksOf(file), this.extensions));
    return this.mentions.get(file)!;
  }

  private async namedIn(from: DeliveredFile, isForeign: (path: string) => boolean): Promise<F[]> {
    const format = formatOf(from.path, this.formats)?.id;
    const mentions = (await this.mentionsOf(from)).filter((each) => format !== 'step' || IS_STEP_PART.test(each));
    const keys = new Set(mentions.flatMap(namesIn).flatMap(looseKeysOf));
    const mayUse = ({ path }: F): boolean =>
      !formatOf(path, this.formats) || (spansFiles(format) && formatOf(path, this.formats)!.id === format);
    const named = this.candidates.filter((file) => this.keys.get(file)!.some((key) => keys.has(key)) && mayUse(file));
    const hasCloserMatch = ({ path }: F): boolean =>
      named.some(
        (other) =>
          sharedDepth(from.path, other.path) > sharedDepth(from.path, path) &&
          fold(baseName(other.path)) === fold(baseName(path)),
      );
    const text = mentions.join('\n').toLowerCase();
    const isExact = ({ path }: F): boolean => {
      const way = wayTo(from.path, path).toLowerCase();
      return [way, way.replaceAll('/', '\\'), encodeURI(way).toLowerCase()].some((spelling) => text.includes(spelling));
    };
    return named.filter((file) => !hasCloserMatch(file) && (!isForeign(file.path) || isExact(file)));
  }

  /** The names in a file that match none of those `found`. */
  private async unmatchedIn(from: DeliveredFile, found: readonly F[]): Promise<string[]> {
    const keys = new Set(found.flatMap((file) => this.keys.get(file)!));
    const names = (await this.mentionsOf(from)).map(namesIn);
    return names.filter((each) => !each.flatMap(looseKeysOf).some((key) => keys.has(key))).flat();
  }
}
