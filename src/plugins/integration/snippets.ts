import { z } from 'zod';
import { languageSchema } from '../../contracts/language';
import type { Model } from '../../contracts/model';

export const CONTROLS = [
  'ar',
  'variants',
  'annotations',
  'animation',
  'dimensions',
  'room',
  'fullscreen',
  'collection',
] as const;
export const SHAPES = ['4 / 3', '1 / 1', '16 / 9', '3 / 4'] as const;
export const FRAME_PERMISSIONS = 'xr-spatial-tracking; fullscreen';

export const embeddingSchema = z.object({
  /** Null for the first one. */
  variant: z.int().min(0).nullable(),
  shape: z.enum(SHAPES),
  language: z.enum(['auto', ...languageSchema.options]),
  autoRotate: z.boolean(),
  transparent: z.boolean(),
  hide: z.array(z.enum(CONTROLS)),
});
export type Embedding = z.infer<typeof embeddingSchema>;

export const DEFAULT_EMBEDDING: Embedding = {
  variant: null,
  shape: '4 / 3',
  language: 'auto',
  autoRotate: false,
  transparent: false,
  hide: [],
};

type Pairs = Record<string, string>;

const withoutFalse = (pairs: Record<string, string | false>): Pairs =>
  Object.fromEntries(Object.entries(pairs).filter((pair): pair is [string, string] => pair[1] !== false));

const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');

function tag(name: string, attributes: Pairs): string {
  const lines = Object.entries(attributes).map(([key, value]) => (value ? `  ${key}="${escaped(value)}"` : `  ${key}`));
  return [`<${name}`, ...lines, `></${name}>`].join('\n');
}

/** The element's attributes and the page's query have these in common. */
const settingsOf = ({ variant, language, transparent, hide }: Embedding): Pairs =>
  withoutFalse({
    variant: variant !== null && String(variant),
    lang: language !== 'auto' && language,
    background: transparent && 'transparent',
    hide: hide.length > 0 && hide.join(','),
  });

export function elementAttributes(model: string, embedding: Embedding): Pairs {
  const { autoRotate, shape } = embedding;
  const style = shape !== DEFAULT_EMBEDDING.shape && `aspect-ratio: ${shape}`;
  return withoutFalse({ model, ...settingsOf(embedding), 'auto-rotate': autoRotate && '', style });
}

export function sdkSnippet(publicUrl: string, model: Model | undefined, embedding: Embedding): string {
  const element = tag('plinth-viewer', elementAttributes(model?.id ?? 'MODEL_ID', embedding));
  return `<script type="module" src="${publicUrl}/sdk/plinth.js"></script>\n${element}`;
}

export function frameAddress(viewerUrl: string, embedding: Embedding): URL {
  const url = new URL(viewerUrl);
  for (const [name, value] of Object.entries(
    withoutFalse({ ...settingsOf(embedding), autoRotate: embedding.autoRotate && '1' }),
  ))
    url.searchParams.set(name, value);
  return url;
}

export function frameSnippet(model: Model | undefined, embedding: Embedding): string {
  return tag('iframe', {
    src: model?.publication ? frameAddress(model.publication.viewerUrl, embedding).href : 'MODEL_VIEWER_URL',
    title: model?.name ?? '3D',
    allow: FRAME_PERMISSIONS,
    loading: 'lazy',
    style: `width: 100%; aspect-ratio: ${embedding.shape}; border: 0`,
  });
}
