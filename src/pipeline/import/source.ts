import { baseName } from '../../contracts/files';
import type { FileSet } from './file-set';
import { findReference, referencedName } from './references';

/** The model file being read, the files around it, and what the user should be told. */
export class Source {
  readonly warnings = new Set<string>();
  /** The names of textures that were not found. The user can supply them afterwards. */
  readonly missing = new Set<string>();

  constructor(
    private readonly files: FileSet,
    readonly path: string,
    readonly bytes: Uint8Array,
  ) {}

  get name(): string {
    return baseName(this.path);
  }

  /** A file that the model, or another file that it refers to, names. Nothing is ever fetched. */
  async open(reference: string, from = this.path): Promise<{ path: string; bytes: Uint8Array } | undefined> {
    const path = await findReference(this.files, from, reference);
    return path === undefined ? undefined : { path, bytes: await this.files.read(path) };
  }

  noteMissing(reference: string): void {
    this.missing.add(referencedName(reference));
    this.warnings.add(`The texture ${referencedName(reference)} is missing.`);
  }
}

/** Text as editors save it: UTF-8 or UTF-16 with or without a byte order mark, or else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
