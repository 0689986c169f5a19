import type { Document, vec4 } from '@gltf-transform/core';
import type { Convention, Conversion, Unit } from '../../contracts/conversion';
import { baseName, extensionOf, MAX_FILES_PER_MODEL } from '../../contracts/files';
import type { Message, MessageValues } from '../../contracts/message';
import { fileMessages } from '../../contracts/messages';
import { IMAGE_ENDING } from '../../contracts/names/name-keys';
import type { ImageRole } from '../../contracts/names/stand-ins';
import { checkLimit } from '../limits';
import { UnusableFile, type FileSet } from './file-set';
import { conventionMessages, leftOutMessages, warningMessages } from './messages';
import { withPackage } from './package';
import { findReference, referencedName } from './references';
import { SpareImages } from './spare-image';

/** A reader's result: the model in its own units and axes, with the unit and up axis that the file declares. */
export interface ParsedModel {
  document: Document;
  metresPerUnit?: number;
  /** The format's unit for a file that states none. Tools that leave it out do not always mean it. */
  defaultUnit?: Unit;
  /** The rotation that puts the model upright. Without it, Y is taken to be up, as a guess. */
  upright?: vec4;
  /** `upright` is only the habit of the tools that write this format. */
  uprightGuessed?: boolean;
}

interface Opened {
  path: string;
  bytes: Uint8Array;
}

export const Y_UP: vec4 = [0, 0, 0, 1];
export const Z_UP_TO_Y_UP: vec4 = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

/** Warnings quote the file and are stored with the model, so their number and length are capped. */
const MAX_WARNINGS = 100;
const MAX_TEXT_LENGTH = 1000;
const MAX_NAMES_IN_NOTE = 5;
/** A TIFF that is too big often has a JPEG of the same name beside it. */
const MAX_UNUSABLE_MATCHES = 3;

const truncate = (text: string): string => text.slice(0, MAX_TEXT_LENGTH);

function truncateMessage({ code, values, message }: Message): Message {
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'string'
      ? truncate(value)
      : typeof value === 'object' && 'code' in value
        ? truncateMessage(value)
        : value,
  ]);
  return { code, values: Object.fromEntries(entries) as MessageValues, message: truncate(message) };
}

/** The model file being read, the files around it, and what the user should be told. */
export class Source {
  /** Keyed by text, so that a warning is given once. */
  private readonly warningsByText = new Map<string, Message>();
  private readonly missingNames = new Set<string>();
  private readonly leftOut = new Set<string>();
  private readonly cases = new Map<Convention, Set<string>>();
  /** By the name in the reference. */
  private readonly whyUnusable = new Map<string, Message>();
  private spares: SpareImages | undefined;
  private readonly pixelsByImage = new WeakMap<Uint8Array, number>();
  private pixels = 0;
  private waiting: (() => Promise<void>)[] | undefined = [];
  private readonly opened = { references: 0, bytes: 0 };

  constructor(
    private files: FileSet,
    readonly path: string,
    readonly bytes: Uint8Array,
    private readonly ignored: readonly Convention[] = [],
  ) {}

  get name(): string {
    return baseName(this.path);
  }

  get warnings(): Message[] {
    return [...this.warningsByText.values(), ...this.conventions.flatMap(({ note }) => note ?? [])];
  }

  get conventions(): NonNullable<Conversion['conventions']> {
    return [...this.cases].map(([name, subjects]) => {
      const listed = [...subjects].slice(0, MAX_NAMES_IN_NOTE).join(', ');
      const names = subjects.size > MAX_NAMES_IN_NOTE ? `${listed}, …` : listed;
      return this.ignored.includes(name)
        ? { name }
        : { name, note: truncateMessage(conventionMessages[name]({ names })) };
    });
  }

  /**
   * Call it when the file has a case of a convention, with the name of the part, material or image.
   * It returns whether to apply the fix, and tells the user.
   */
  follows(convention: Convention, subject: string): boolean {
    const subjects = this.cases.getOrInsertComputed(convention, () => new Set());
    if (subjects.size <= MAX_NAMES_IN_NOTE) subjects.add(subject || '?');
    return !this.ignored.includes(convention);
  }

  /** The names of files that were not found. The user can supply them afterwards. */
  get missing(): string[] {
    return [...this.missingNames].slice(0, MAX_FILES_PER_MODEL).map(truncate);
  }

  /**
   * Opens a file that the model, or the file `from`, refers to. Nothing is fetched from the network.
   * `use` says what an image is for, should another have to stand in for it.
   */
  async open(reference: string, from = this.path, use?: ImageRole): Promise<Opened | undefined> {
    checkLimit(this.path, 'references', ++this.opened.references);
    const file = (await this.openByName(reference, from)) ?? (await this.openSpare(reference, from, use));
    if (file) checkLimit(this.path, 'referredBytes', (this.opened.bytes += file.bytes.length));
    return file;
  }

  async has(reference: string, from = this.path): Promise<boolean> {
    return (await findReference(this.files, from, reference)) !== undefined;
  }

  /** Opens a model that is a zip, such as a USDZ, and returns the paths in it. From then on, `open` finds them too. */
  async openPackage(path: string, bytes: Uint8Array): Promise<string[]> {
    const { files, paths } = await withPackage(this.files, path, bytes);
    this.files = files;
    return paths;
  }

  /** Adds an image to the count, once. Returns the pixels of all images so far. */
  countPixels(image: Uint8Array, pixels: number): number {
    this.pixels += pixels - (this.pixelsByImage.get(image) ?? 0);
    this.pixelsByImage.set(image, pixels);
    return this.pixels;
  }

  /** Puts off decoding until the reader has named every image, so that too many are refused by their headers alone. */
  async afterCounting(decode: () => Promise<void>): Promise<void> {
    if (this.waiting) this.waiting.push(decode);
    else await decode();
  }

  async finishCounting(): Promise<void> {
    const { waiting = [] } = this;
    this.waiting = undefined;
    for (const decode of waiting) await decode();
  }

  warn(warning: Message): void {
    if (this.warningsByText.size < MAX_WARNINGS) this.warningsByText.set(warning.message, truncateMessage(warning));
  }

  /** Warns of content that Plinth does not show. It is cheap to repeat, since a reader may call it for every line. */
  warnLeftOut(content: keyof typeof leftOutMessages): void {
    if (this.leftOut.has(content)) return;
    this.leftOut.add(content);
    this.warn(leftOutMessages[content]());
  }

  addMissing(name: string): void {
    this.missingNames.add(name);
  }

  warnMissing(reference: string, describe = warningMessages.textureMissing): void {
    const file = referencedName(reference);
    this.addMissing(file);
    const reason = this.whyUnusable.get(file);
    this.warn(reason ? fileMessages.missingBecause({ reason }) : describe({ file }));
  }

  /** A model does without an image or a material file that is too big or damaged, as it does without a missing one. */
  private async openByName(reference: string, from: string): Promise<Opened | undefined> {
    const unusable = new Set<string>();
    while (unusable.size < MAX_UNUSABLE_MATCHES) {
      const path = await findReference(this.files, from, reference, unusable);
      if (path === undefined) break;
      try {
        return { path, bytes: await this.files.read(path) };
      } catch (error) {
        if (!(error instanceof UnusableFile && (IMAGE_ENDING.test(path) || extensionOf(path) === 'mtl'))) throw error;
        this.whyUnusable.getOrInsert(referencedName(reference), error.detail);
        unusable.add(path);
      }
    }
    return undefined;
  }

  private async openSpare(reference: string, from: string, use?: ImageRole): Promise<Opened | undefined> {
    if (this.whyUnusable.has(referencedName(reference))) return undefined;
    const path = await (this.spares ??= new SpareImages(this.files, this)).find(reference, from, use);
    if (!path || !this.follows('spareImages', baseName(path))) return undefined;
    return { path, bytes: await this.files.read(path) };
  }
}
