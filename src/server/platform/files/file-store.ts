import type { Readable } from 'node:stream';
import type { Settings } from '../settings/settings';

export type StoreSettings = Pick<Settings, 'PLINTH_DATA' | Extract<keyof Settings, `PLINTH_S3_${string}`>>;

export const SAFE_KEY = /^[\w-][\w.-]*(\/[\w-][\w.-]*)*$/;
export const UPLOAD_GRANT_MS = 3_600_000;

export function checkedKey(key: string): string {
  if (!SAFE_KEY.test(key)) throw new Error(`"${key}" is not a storage key`);
  return key;
}

/** Both ends are included, as in HTTP. */
export interface ByteRange {
  start: number;
  end: number;
}

export interface StoredFile {
  key: string;
  bytes: number;
  modifiedAt: number;
}

/** Files by key, such as `models/{company}/{model}/parts/{file}`. A write is whole and durable, or absent. */
export interface FileStore {
  write(key: string, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<void>;
  read(key: string): Promise<Uint8Array>;
  stream(key: string, range?: ByteRange): Readable;
  /** Undefined when there is no such file. */
  size(key: string): Promise<number | undefined>;
  copy(from: string, to: string): Promise<void>;
  /** Every file under a prefix such as `models/{company}`, in no set order. The empty prefix gives all. */
  list(prefix: string): AsyncIterable<StoredFile>;
  /** The folder names one level below a prefix, including emptied ones. The empty prefix gives the areas. */
  folders(prefix: string): Promise<string[]>;
  /** Removes one file, or all under a prefix. */
  remove(key: string): Promise<void>;
  /** Removes what is left of writes that began before a time and were cut off. */
  dropUnfinished(before: number): Promise<void>;
  /** Rejects when the store cannot be used. */
  check?(): Promise<void>;
}

export interface UploadForm {
  url: string;
  fields: Record<string, string>;
}

/** Lets a browser move one file without a token. The addresses may be paths on Plinth. */
export interface FileGrants {
  upload(grant: { key: string; name: string; maxBytes: number }): Promise<UploadForm>;
  download(key: string): string;
}
