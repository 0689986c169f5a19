import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { paginateListObjectsV2, type CompletedPart, type ListObjectsV2Output, type S3 } from '@aws-sdk/client-s3';
import { StoreOutage } from '../errors/outage';
import {
  checkedKey,
  SAFE_KEY,
  type ByteRange,
  type FileStore,
  type StoredFile,
  type StoreSettings,
} from './file-store';
import { answerWithin, objectName, s3Client, STORED_TYPE } from './s3-client';
import { dropUploads } from './s3-unfinished';

/** S3's smallest part but the last is 5 MiB. A write holds one part in memory. */
const PART_BYTES = 5 * 2 ** 20;
const REMOVALS_AT_ONCE = 16;

type SdkError = NodeJS.ErrnoException & { $metadata?: { httpStatusCode?: number } };

const isAbsent = ({ name }: SdkError): boolean => name === 'NoSuchKey' || name === 'NotFound';

/** An absent file fails as it does on disk. Any other failure is the store's. */
function explain(error: SdkError): never {
  if (isAbsent(error)) throw Object.assign(new Error('There is no such file in the store'), { code: 'ENOENT' });
  const status = error.$metadata?.httpStatusCode;
  throw new StoreOutage(
    `The file store failed: ${status ? `${error.name} (HTTP ${status})` : (error.code ?? error.message)}`,
    { cause: error },
  );
}

/** Parts of one size, then the rest, which may be empty. */
async function* partsOf(content: AsyncIterable<Uint8Array>): AsyncIterable<Buffer> {
  let chunks: Uint8Array[] = [];
  let bytes: number = 0;
  for await (const chunk of content) {
    chunks.push(chunk);
    for (bytes += chunk.length; bytes >= PART_BYTES; bytes -= PART_BYTES) {
      const joined = Buffer.concat(chunks);
      chunks = [joined.subarray(PART_BYTES)];
      yield joined.subarray(0, PART_BYTES);
    }
  }
  yield Buffer.concat(chunks);
}

export class S3Files implements FileStore {
  private readonly s3: S3;
  private readonly bucket: string;

  constructor(private readonly settings: StoreSettings) {
    this.s3 = s3Client(settings);
    this.bucket = settings.PLINTH_S3_BUCKET!;
  }

  /** Rejects when the bucket is not there, or the keys do not open it. */
  async check(): Promise<void> {
    await this.s3
      .listObjectsV2({ Bucket: this.bucket, Prefix: this.folderOf(''), MaxKeys: 1 }, answerWithin())
      .catch(explain);
  }

  async write(key: string, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    const object = this.objectOf(key);
    const typed = { ...object, ContentType: STORED_TYPE };
    if (content instanceof Uint8Array)
      return void (await this.s3.putObject({ ...typed, Body: content }, answerWithin(content.length)).catch(explain));

    const Parts: CompletedPart[] = [];
    let UploadId: string | undefined;
    try {
      for await (const Body of partsOf(content)) {
        if (!UploadId && Body.length < PART_BYTES) return await this.write(key, Body);
        if (!Body.length) break;
        UploadId ??= (await this.s3.createMultipartUpload(typed, answerWithin(0)).catch(explain)).UploadId;
        const PartNumber = Parts.length + 1;
        const { ETag } = await this.s3
          .uploadPart({ ...object, UploadId, PartNumber, Body }, answerWithin(Body.length))
          .catch(explain);
        Parts.push({ PartNumber, ETag });
      }
      await this.s3.completeMultipartUpload({ ...object, UploadId, MultipartUpload: { Parts } }).catch(explain);
    } catch (error) {
      // Should this fail too, `dropUnfinished` finds the parts.
      if (UploadId) await this.s3.abortMultipartUpload({ ...object, UploadId }, answerWithin()).catch(() => {});
      throw error;
    }
  }

  read(key: string): Promise<Uint8Array> {
    return buffer(this.stream(key));
  }

  stream(key: string, range?: ByteRange): Readable {
    const wanted = { ...this.objectOf(key), Range: range && `bytes=${range.start}-${range.end}` };
    const { s3 } = this;
    async function* chunks(): AsyncIterable<Buffer> {
      const { Body } = await s3.getObject(wanted, answerWithin()).catch(explain);
      const source: AsyncIterator<Buffer> = (Body as Readable)[Symbol.asyncIterator]();
      // Only the store's errors are wrapped. An error from a reader that cancels passes through.
      try {
        for (let next; !(next = await source.next().catch(explain)).done;) yield next.value;
      } finally {
        await source.return?.();
      }
    }
    return Readable.from(chunks(), { objectMode: false });
  }

  async size(key: string): Promise<number | undefined> {
    const head = this.s3.headObject(this.objectOf(key), answerWithin());
    return (await head.catch((error: SdkError) => (isAbsent(error) ? undefined : explain(error))))?.ContentLength;
  }

  async copy(from: string, to: string): Promise<void> {
    const CopySource = `${this.bucket}/${this.objectOf(from).Key}`;
    await this.s3.copyObject({ ...this.objectOf(to), CopySource }).catch(async (error: SdkError) => {
      // Stores differ in what they call a source that is not there.
      return explain((await this.size(from)) === undefined ? { ...error, name: 'NoSuchKey' } : error);
    });
  }

  async *list(prefix: string): AsyncIterable<StoredFile> {
    for await (const { Contents = [] } of this.pages(prefix)) {
      for (const { Key, Size, LastModified } of Contents) {
        const key = Key!.slice(this.folderOf('').length);
        if (SAFE_KEY.test(key)) yield { key, bytes: Size!, modifiedAt: LastModified!.getTime() };
      }
    }
  }

  async folders(prefix: string): Promise<string[]> {
    const names: string[] = [];
    for await (const { CommonPrefixes = [] } of this.pages(prefix, '/'))
      for (const { Prefix } of CommonPrefixes) names.push(Prefix!.slice(this.folderOf(prefix).length, -1));
    return names.filter((name) => SAFE_KEY.test(name));
  }

  /** One by one, since stores disagree on the checksum that removing many in one request needs. */
  async remove(key: string): Promise<void> {
    const removeAll = (keys: string[]): Promise<unknown> =>
      Promise.all(
        keys.splice(0).map((each) => this.s3.deleteObject(this.objectOf(each), answerWithin(0)).catch(explain)),
      );
    const found = [] as string[];
    const itself = [checkedKey(key)];
    for await (const file of this.list(key)) {
      itself.length = 0;
      if (found.push(file.key) === REMOVALS_AT_ONCE) await removeAll(found);
    }
    await removeAll([...found, ...itself]);
  }

  async dropUnfinished(before: number): Promise<void> {
    await dropUploads(this.s3, this.bucket, this.folderOf(''), before).catch(explain);
  }

  private async *pages(prefix: string, Delimiter?: string): AsyncIterable<ListObjectsV2Output> {
    const wanted = { Bucket: this.bucket, Prefix: this.folderOf(prefix), Delimiter };
    try {
      yield* paginateListObjectsV2({ client: this.s3 }, wanted);
    } catch (error) {
      explain(error as SdkError);
    }
  }

  private folderOf(prefix: string): string {
    return objectName(this.settings, prefix && `${checkedKey(prefix)}/`);
  }

  private objectOf(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: objectName(this.settings, checkedKey(key)) };
  }
}
