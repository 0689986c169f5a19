import { createHash } from 'node:crypto';

export interface ModelRef {
  companyId: string;
  modelId: string;
}

/** Where things lie in the file store. Everything of a model is under one prefix, and only `parts` is public. */
export const keys = {
  staged: (companyId: string, uploadId: string): string => `staging/${companyId}/${uploadId}`,
  model: ({ companyId, modelId }: ModelRef): string => `models/${companyId}/${modelId}`,
  upload: (model: ModelRef, uploadId: string): string => `${keys.model(model)}/uploads/${uploadId}`,
  draft: (model: ModelRef, file: string): string => `${keys.model(model)}/draft/${file}`,
  build: (model: ModelRef, hash: string): string => `${keys.model(model)}/builds/${hash}.json`,
  part: (model: ModelRef, file: string): string => `${keys.model(model)}/parts/${file}`,
};

/** A file's bytes, whole or in pieces. */
export type Content = Uint8Array | Iterable<Uint8Array>;

export function contentHash(content: Content | string): string {
  const hash = createHash('sha256');
  for (const piece of typeof content === 'string' || content instanceof Uint8Array ? [content] : content)
    hash.update(piece);
  return hash.digest('hex').slice(0, 24);
}

export const contentName = (content: Content, extension: string): string => `${contentHash(content)}.${extension}`;

/** The `contentHash` that a part's or a draft's name states. Panoramas and descriptions are named before they are made. */
export const hashInName = (file: string): string | undefined => /^[0-9a-f]{24}(?=\.(?!env$|json$)\w+$)/.exec(file)?.[0];
