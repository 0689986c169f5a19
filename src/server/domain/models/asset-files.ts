import { checkUsdz } from '../../../pipeline/export/usdz/check-usdz';
import { uploadedTexture } from '../../../pipeline/import/images/prepare-image';
import { clearPosterOfImage, posterOfImage, thumbnailOf } from '../../../pipeline/poster/pictures';
import { contentName } from '../../platform/storage-keys';

export interface UploadedAsset {
  kind: 'poster' | 'usdz' | 'texture';
  path: string;
  content: Uint8Array;
}

interface Asset {
  /** Made from its content. */
  name: string;
  /** Absent when the upload is kept as it is. */
  bytes?: Uint8Array;
  thumbnail?: Uint8Array;
  clear?: Uint8Array;
}

/** Checks an upload, and makes what is stored of it. Throws a `Refusal`. */
export async function assetOf({ kind, path, content }: UploadedAsset): Promise<Asset> {
  const asset = (bytes: Uint8Array, extension: string): Asset => ({
    name: contentName(bytes, extension),
    bytes: bytes === content ? undefined : bytes,
  });
  if (kind === 'usdz') {
    checkUsdz(path, content);
    return asset(content, 'usdz');
  }
  if (kind === 'texture') {
    const { bytes, type } = await uploadedTexture(path, content);
    return asset(bytes, type.replace('image/', ''));
  }
  const poster = await posterOfImage(path, content);
  return { ...asset(poster, 'jpeg'), thumbnail: await thumbnailOf(poster), clear: await clearPosterOfImage(content) };
}
