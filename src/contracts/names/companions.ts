// Which files of a delivery each model needs, so that it is uploaded with those alone.
import { chunksOf, type StreamedFile } from '../file-content';
import { baseName, extensionOf, folderOf, foreignTo, formatOf, sharedSteps } from '../files';
import type { Format } from '../formats';
import { fold } from '../text';
import { keysIn, looseKeysOf, mentionsIn, namesIn } from './mentions';
import { mayStandIn } from './stand-ins';

/** How many leading folders two paths share. */
const sharedDepth = (a: string, b: string): number => sharedSteps(folderOf(a), folderOf(b));

/** The way from one file's folder to another file. */
const wayTo = (from: string, to: string): string =>
  '../'.repeat(folderOf(from).length - sharedDepth(from, to)) + to.split('/').slice(sharedDepth(from, to)).join('/');

/**
 * The formats that build one model of several files, and how they refer to one. Any other mention of a model file
 * says where this one came from.
 */
const LAYER_MARKS = new Map([
  ['usd', /@/],
  ['step', /(DOCUMENT_FILE|EXTERNAL_SOURCE|IDENTIFICATION_ASSIGNMENT)\s*\(/i],
]);

const layerMarkOf = (path: string, formats: readonly Format[]): RegExp | undefined =>
  LAYER_MARKS.get(formatOf(path, formats)?.id ?? '');

export const mayBeLayer = (path: string, formats: readonly Format[]): boolean => Boolean(layerMarkOf(path, formats));

export interface Companions<F> {
  /** The files that the model names, itself or through another file. */
  named: F[];
  /** Images that may be meant by a garbled name, unless another model names them. */
  standIns: F[];
}

/** Searches one delivery. A file that several models share is read once. */
export class CompanionSearch<F extends StreamedFile> {
  private readonly mentions = new Map<StreamedFile, Promise<string[]>>();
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

  async companionsOf(model: StreamedFile): Promise<Companions<F>> {
    const isForeign = foreignTo(model.path, this.models);
    const named = new Set<F>();
    const near = this.candidates.filter(({ path }) => !formatOf(path, this.formats) && !isForeign(path));
    const standIns: F[] = [];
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
      const wanted = await this.unmatchedIn(from, found);
      standIns.push(...near.filter(({ path }) => wanted.some((name) => mayStandIn(baseName(path), name))));
    }
    return { named: [...named], standIns };
  }

  private mentionsOf(file: StreamedFile): Promise<string[]> {
    if (!this.mentions.has(file))
      this.mentions.set(
        file,
        mentionsIn(() => chunksOf(file), this.extensions),
      );
    return this.mentions.get(file)!;
  }

  private async namedIn(from: StreamedFile, isForeign: (path: string) => boolean): Promise<F[]> {
    const mentions = await this.mentionsOf(from);
    const keys = keysIn(mentions);
    const mark = layerMarkOf(from.path, this.formats);
    const layerKeys = keysIn(mentions.filter((text) => mark?.test(text)));
    const named = this.candidates.filter((file) =>
      this.keys.get(file)!.some((key) => (formatOf(file.path, this.formats) ? layerKeys : keys).has(key)),
    );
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
  private async unmatchedIn(from: StreamedFile, found: readonly F[]): Promise<string[]> {
    const keys = new Set(found.flatMap((file) => this.keys.get(file)!));
    const names = (await this.mentionsOf(from)).map(namesIn);
    return names.filter((each) => !each.flatMap(looseKeysOf).some((key) => keys.has(key))).flat();
  }
}

/** The paths of those of the `models` that are only layers or parts of another. Two that name each other both stand. */
export async function layersAmong(models: readonly StreamedFile[], formats: readonly Format[]): Promise<Set<string>> {
  // A USDZ is a whole product, whatever else uses it.
  const files = models.filter(({ path }) => mayBeLayer(path, formats) && extensionOf(path) !== 'usdz');
  if (files.length < 2) return new Set();
  const search = new CompanionSearch(
    files,
    models.map(({ path }) => path),
    formats,
  );
  const uses = new Map<StreamedFile, Set<StreamedFile>>();
  for (const file of files) uses.set(file, new Set((await search.companionsOf(file)).named));
  const layers = [...uses].flatMap(([user, used]) => [...used].filter((file) => !uses.get(file)!.has(user)));
  return new Set(layers.map(({ path }) => path));
}
