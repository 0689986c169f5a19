import { bytesOf, type DeliveredFile, type SkippedFile } from '../../contracts/file-content';
import { extensionOf, formatOf, isAccepted, modelsAmong } from '../../contracts/files';
import { SHIPPED_FORMATS, type Format } from '../../contracts/formats';
import { MessageError } from '../../contracts/message';
import { layersAmong } from '../../contracts/names/companions';
import { isDamagedZip, unpackZip } from '../../contracts/zip/open-zip';
import { rangesOf, type RangedFile } from '../../contracts/zip/ranged-file';
import { Refusal } from '../refusal';

/** The files that a model may refer to. Paths have forward slashes. */
export interface FileSet {
  /** The formats that count as models. */
  formats: readonly Format[];
  /** Every file that is worth searching when a reference is not exact. */
  list(): Promise<readonly string[]>;
  has(path: string): Promise<boolean>;
  /** Throws an `UnusableFile` for one that is too big or damaged. */
  read(path: string): Promise<Uint8Array>;
}

/** It refuses a model only if the model cannot do without the file. */
export class UnusableFile extends Refusal {}

/** A closed set, such as an upload: no reference can reach anything outside it. */
export function listedFiles(
  readers: ReadonlyMap<string, () => Promise<Uint8Array>>,
  formats: readonly Format[] = SHIPPED_FORMATS,
): FileSet {
  return {
    formats,
    list: async () => [...readers.keys()],
    has: async (path) => readers.has(path),
    read: (path) => readers.get(path)!(),
  };
}

/** The models of a set, as `modelsAmong` gives them, without the files that are only layers of another. */
export async function modelsIn(files: FileSet): Promise<ReturnType<typeof modelsAmong>> {
  const { formats } = files;
  const paths = modelsAmong(await files.list(), formats).map(({ path }) => path);
  // One that cannot be read is refused when its turn comes.
  const streamOf = (path: string): ReadableStream<Uint8Array<ArrayBuffer>> =>
    new ReadableStream({
      async start(controller) {
        controller.enqueue((await files.read(path).catch(() => new Uint8Array())) as Uint8Array<ArrayBuffer>);
        controller.close();
      },
    });
  const streamed = paths.map((path) => ({ path, file: { stream: () => streamOf(path) } }));
  const layers = await layersAmong(streamed, formats);
  return modelsAmong(
    paths.filter((path) => !layers.has(path)),
    formats,
  );
}

export function rethrowAsUnusable(error: unknown): never {
  throw error instanceof MessageError ? new UnusableFile(error.detail) : error;
}

export const isModelOrZip = (path: string, formats: readonly Format[]): boolean =>
  Boolean(formatOf(path, formats)) || extensionOf(path) === 'zip';

export interface ZipOptions {
  /** Opens a zip without reading all of it. */
  open?(zip: string): Promise<RangedFile>;
  /** Files that were left out before. */
  skipped?: readonly SkippedFile[];
}

export interface Unzipped extends FileSet {
  /** What cannot be used. It refuses the set only if no model is left. */
  skipped: SkippedFile[];
  /** The paths of all that the zips hold, of any kind and size. */
  held: string[];
}

/** The same files, with the contents of these zips as folders. */
export async function withZips(
  files: FileSet,
  zips: readonly string[],
  maxFileBytes: number,
  { open = async (zip) => rangesOf(await files.read(zip)), skipped: before = [] }: ZipOptions = {},
): Promise<Unzipped> {
  const { formats } = files;
  const entries = new Map<string, DeliveredFile>();
  const skipped: SkippedFile[] = [];
  const held: string[] = [];
  const total = { entries: 0, bytes: 0 };
  for (const zip of zips) {
    try {
      const found = await unpackZip(zip, await open(zip), { formats, maxFileBytes }, { total });
      for (const file of found.files) entries.set(file.path, file);
      skipped.push(...found.skipped.filter(({ path }) => isAccepted(path, formats)));
      held.push(...[...found.files, ...found.skipped].map(({ path }) => path));
    } catch (error) {
      if (!isDamagedZip(error)) rethrowAsUnusable(error);
      skipped.push({ path: zip, reason: error.detail });
    }
  }

  const usable = new Set([...(await files.list()), ...entries.keys()]);
  const cause = skipped.find(({ path }) => isModelOrZip(path, formats));
  if (cause && !modelsAmong([...usable], formats).length) throw new UnusableFile(cause.reason);
  // They stay in the set, so that a model that asks for one learns why it cannot have it.
  const reasons = new Map(
    [...before, ...skipped]
      .filter(({ path }) => !usable.has(path) && !isModelOrZip(path, formats))
      .map(({ path, reason }) => [path, reason]),
  );
  return {
    formats,
    skipped,
    held,
    list: async () => [...usable, ...reasons.keys()],
    has: async (path) => entries.has(path) || reasons.has(path) || files.has(path),
    async read(path) {
      if (reasons.has(path)) throw new UnusableFile(reasons.get(path)!);
      return entries.has(path) ? bytesOf(entries.get(path)!).catch(rethrowAsUnusable) : files.read(path);
    },
  };
}
