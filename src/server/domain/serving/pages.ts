import {
  altTextOf,
  backgroundOf,
  ENGINE_FILE,
  fileUrl,
  firstFiles,
  lightPosterOn,
  type Assets,
  type Release,
  type ReleaseVariant,
} from '../../../contracts/release';
import { htmlPage, tag } from '../../platform/html';
import { partPath } from '../links/links';

const TEXTS = {
  en: {
    missing: 'This model is not available',
    noVariant: 'This product has no 3D view.',
    why: 'It is not published, or the link is incomplete.',
    invitation: 'See it in 3D, and in your own room at its true size.',
  },
  tr: {
    missing: 'Bu model kullanılamıyor',
    noVariant: 'Bu ürünün 3B görünümü yok.',
    why: 'Model yayımlanmamış veya bağlantı eksik.',
    invitation: '3B olarak ve kendi odanızda gerçek boyutuyla görün.',
  },
  ar: {
    missing: 'هذا النموذج غير متاح',
    noVariant: 'لا يتوفر عرض ثلاثي الأبعاد لهذا المنتج.',
    why: 'لم يُنشر النموذج، أو أن الرابط ناقص.',
    invitation: 'شاهده بالأبعاد الثلاثية، وفي غرفتك بحجمه الحقيقي.',
  },
};
type PageLanguage = keyof typeof TEXTS;

const STYLE = `
  html, body { height: 100%; margin: 0; }
  body { font: 16px/1.5 system-ui, sans-serif; color: #1e2433; }
  main, plinth-viewer, noscript img { display: block; width: 100%; height: 100%; object-fit: contain; }
  .missing { display: grid; place-content: center; justify-items: center; gap: 4px; box-sizing: border-box; padding-inline: 24px; background: #f5f6f9; text-align: center; }
  svg { width: 56px; margin-bottom: 12px; fill: none; stroke: #8a91a3; stroke-linejoin: round; }
  h1 { margin: 0; font-size: 20px; }
  p { margin: 0; color: #5a6275; }`;
const UNLISTED = tag('meta', { name: 'robots', content: 'noindex' });

/** The first supported language in these tags or Accept-Language lists. */
export function pageLanguage(...preferences: (string | undefined)[]): PageLanguage {
  const names = preferences
    .flatMap((list = '') => list.toLowerCase().split(','))
    .map((entry) => entry.trim().split(/[-;]/)[0]!);
  return names.find((name): name is PageLanguage => Object.hasOwn(TEXTS, name)) ?? 'en';
}

export function missingPage(lang: PageLanguage): string {
  const { missing, why } = TEXTS[lang];
  const box =
    '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 2l9 5v10l-9 5-9-5V7ZM3 7l9 5 9-5M12 12v10"/></svg>';
  return htmlPage({
    title: missing,
    lang,
    style: STYLE,
    head: UNLISTED,
    body: `<main class="missing">${box}<h1>${missing}</h1><p>${why}</p></main>`,
  });
}

/** The element says so itself, and tells a page that frames this one. */
export function noVariantPage(
  { modelId: model }: Release,
  lang: PageLanguage,
  { variant, sku }: PageContent['query'],
): string {
  const { noVariant } = TEXTS[lang];
  return htmlPage({
    title: noVariant,
    lang,
    style: STYLE,
    head: [UNLISTED, ...['plinth', 'page'].map((name) => `<script type="module" src="/sdk/${name}.js"></script>`)].join(
      '\n',
    ),
    body: `<main><noscript>${noVariant}</noscript>${tag('plinth-viewer', { model, variant, sku, loading: 'eager' })}</plinth-viewer></main>`,
  });
}

export interface Linked {
  release: Release;
  variant: ReleaseVariant;
  /** Plinth's public address, and the specification's link to the variant. */
  origin: string;
  link: string;
}

interface PageContent extends Linked {
  lang: PageLanguage;
  query: Record<string, string | undefined>;
  assets: Assets;
}

export const titleOf = (release: Release, { name }: ReleaseVariant): string =>
  name && release.variants.length > 1 ? `${release.name} · ${name}` : release.name;

function socialTags({ release, variant, lang, origin, link }: PageContent): string[] {
  const title = titleOf(release, variant);
  const description = altTextOf(release, variant) || TEXTS[lang].invitation;
  const graph = {
    type: 'website',
    title,
    description,
    url: link,
    image: (release.cdn ?? origin) + partPath(release, variant.parts.poster),
    'image:alt': title,
  };
  return [
    tag('meta', { name: 'description', content: description }),
    ...Object.entries(graph).map(([name, content]) => tag('meta', { property: `og:${name}`, content })),
    tag('meta', { name: 'twitter:card', content: 'summary_large_image' }),
    tag('link', { rel: 'canonical', href: link }),
    tag('link', {
      rel: 'alternate',
      type: 'application/json+oembed',
      href: `${origin}/viewer/oembed?${new URLSearchParams({ url: link })}`,
      title,
    }),
  ];
}

/** The page uses root-relative URLs, so that it works on a company's own domain too. */
export function modelPage(content: PageContent): string {
  const { release, variant, lang, query, assets } = content;
  const { poster } = variant.parts;
  const background = backgroundOf(variant, release.theme, query.background);
  const on = (name: string): boolean => ['', '1', 'true'].includes(query[name] ?? 'no');
  const pathOf = (file: string): string => fileUrl(release, file, assets);
  const viewer = tag('plinth-viewer', {
    model: release.modelId,
    variant: variant.index,
    page: on('ar') ? 'ar' : true,
    loading: 'eager',
    source: query.source,
    hide: query.hide,
    background: query.background,
    units: query.units,
    dimensions: on('dimensions'),
    'auto-rotate': on('autoRotate'),
    preview: on('preview'),
  });
  const still = tag('img', { src: pathOf(poster.file), alt: titleOf(release, variant) });
  const inline = JSON.stringify(release).replaceAll('<', '\\u003c');
  return htmlPage({
    title: release.name,
    lang,
    style: `${STYLE}
  main { background: ${background ?? 'none'}; }`,
    head: [
      '<script type="module" src="/sdk/plinth.js"></script>',
      tag('link', { rel: 'preload', as: 'image', href: pathOf(lightPosterOn(background, variant).file) }),
      tag('link', { rel: 'modulepreload', href: pathOf(release.engine ?? ENGINE_FILE) }),
      ...firstFiles(variant).map((file) =>
        tag('link', { rel: 'preload', as: 'fetch', crossorigin: true, href: pathOf(file) }),
      ),
      '<script type="module" src="/sdk/page.js"></script>',
      ...(release.review ? [UNLISTED] : socialTags(content)),
    ].join('\n'),
    body: `<main><noscript>${still}</noscript>${viewer}<script type="application/json">${inline}</script></plinth-viewer></main>`,
  });
}
