import { buffer } from 'node:stream/consumers';
import type { Part } from '../../../contracts/release';
import type { TextureCache } from '../../../pipeline/optimise/texture-cache';
import { PIPELINE_VERSION } from '../../../pipeline/version';
import type { FileStore } from '../../platform/files/file-store';
import { ENCODINGS } from '../../platform/http/encodings';
import { storedContent } from '../../platform/http/send-file';
import { contentHash, contentName, keys, type ModelRef } from '../../platform/storage-keys';
import { readDraft } from '../models/read-stored';
import { fitsItsName, openIntactPart, PRECOMPRESSED } from '../parts/intact-part';
import { openPart } from '../parts/stored-part';

/** The sizes of parts found intact, cached for one job's draft, since its variants share most parts. */
const checkedParts = new WeakMap<ModelRef, Map<string, number>>();

/** Undefined for a damaged record. */
function parseRecord<T>(record: string): T | undefined {
  try {
    return JSON.parse(record) as T;
  } catch {
    return undefined;
  }
}

/** A model's published files, and a record of what each was built from. */
export class PartStore {
  constructor(
    private readonly files: FileStore,
    private readonly model: ModelRef,
    /** Called as each texture is ready. */
    private readonly onTexture?: () => void,
  ) {}

  async add(content: Uint8Array, extension: string, file = contentName(content, extension)): Promise<Part> {
    const key = keys.part(this.model, file);
    const isThere =
      (await this.files.size(key)) === content.length && !Buffer.compare(await this.files.read(key), content);
    if (!isThere) await this.files.write(key, content);
    return { file, bytes: content.length };
  }

  /** Publishes a draft file as it is. If an intact copy is published already, the draft file is not read, so it may be damaged. */
  async addDraft(file: string): Promise<Part> {
    const bytes = await this.intactSize(file);
    return bytes === undefined ? this.add(await readDraft(this.files, this.model, file), '', file) : { file, bytes };
  }

  async read({ file }: Part): Promise<Uint8Array> {
    return buffer((await openPart(this.files, this.model, file))!.stream());
  }

  readonly textureCache: TextureCache = async (inputs, encode) => {
    const { file, format } = await this.once(['texture', inputs], async () => {
      const texture = await encode();
      return { ...(await this.add(texture.content, texture.format)), format: texture.format };
    });
    this.onTexture?.();
    return { format, content: await this.files.read(keys.part(this.model, file)) };
  };

  /** Builds only when nothing was built from the same inputs before. */
  async once<T>(
    inputs: unknown,
    build: () => Promise<T>,
    worthKeeping: (built: T) => boolean = () => true,
  ): Promise<T> {
    const key = keys.build(this.model, contentHash(JSON.stringify([PIPELINE_VERSION, inputs])));
    const record = (await this.files.size(key)) && new TextDecoder().decode(await this.files.read(key));
    const earlier = record ? parseRecord<T>(record) : undefined;
    if (record && earlier !== undefined && (await this.filesAreIntact(record))) return earlier;
    const built = await build();
    if (worthKeeping(built)) await this.files.write(key, new TextEncoder().encode(JSON.stringify(built)));
    return built;
  }

  /** A record may name parts and thumbnails that were since swept or damaged. */
  private async filesAreIntact(record: string): Promise<boolean> {
    const parts = record.match(/(?<="file":")[^"]+/g) ?? [];
    const thumbnails = record.match(/(?<="thumbnail":")[^"]+/g) ?? [];
    const copies = parts
      .filter((file) => PRECOMPRESSED.test(file))
      .flatMap((file) => ENCODINGS.map(({ suffix }) => file + suffix));
    const found = await Promise.all([
      ...[...parts, ...copies].map(async (file) => (await this.intactSize(file)) !== undefined),
      ...thumbnails.map(async (file) => {
        const content = await storedContent(this.files, keys.draft(this.model, file));
        return content !== undefined && fitsItsName(file, content);
      }),
    ]);
    return found.every(Boolean);
  }

  /** Undefined when the part is missing or damaged. */
  private async intactSize(file: string): Promise<number | undefined> {
    const checked = checkedParts.getOrInsert(this.model, new Map());
    const bytes = checked.get(file) ?? (await openIntactPart(this.files, this.model, file))?.size;
    if (bytes !== undefined) checked.set(file, bytes);
    return bytes;
  }
}
