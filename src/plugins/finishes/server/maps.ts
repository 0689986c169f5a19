import { swatchOf } from '../../../pipeline/images/swatch';
import { uploadedTexture } from '../../../pipeline/import/images/prepare-image';
import { contentName } from '../../../server/platform/storage-keys';

export interface NamedFile {
  /** A hash of the content. */
  name: string;
  bytes: Uint8Array;
}

const named = (bytes: Uint8Array, extension: string): NamedFile => ({
  name: contentName(bytes, extension),
  bytes,
});

export async function mapOf({ path, content }: { path: string; content: Uint8Array }): Promise<NamedFile> {
  const { bytes, type } = await uploadedTexture(path, content);
  return named(bytes, type.replace('image/', ''));
}

export async function swatchFileOf({ color, map }: { color: string; map?: Uint8Array }): Promise<NamedFile> {
  return named(await swatchOf(color, map), 'webp');
}
