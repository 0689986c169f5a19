// How to prepare products for a sync. The wizard shows this page in a frame.
import type { FastifyInstance } from 'fastify';
import { pageLanguage } from '../../../server/domain/serving/pages';
import { pagePolicy } from '../../../server/platform/app/security-headers';
import type { Backend } from '../../../server/platform/backend';
import { escapeHtml, htmlPage } from '../../../server/platform/html';
import { translations } from '../../../server/platform/translate';
import { ALT_MARKER, SHOPIFY_GUIDELINES } from '../contract/shopify';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';

const inLanguage = translations({ en, tr, ar });

const STYLE = `
  :root { color-scheme: light dark; }
  body { margin: 0 auto; max-width: 1200px; padding: 20px; font: 14px/1.5 system-ui, sans-serif;
    color: light-dark(#1e2433, #e6e8ef); background: light-dark(#f6f7fa, #222736); }
  h1 { margin: 0 0 12px; font-size: 16px; }
  h2 { margin: 0; font-size: 14px; }
  p { margin: 2px 0 0; color: light-dark(#50586b, #b4bac9); }
  ul { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr)); gap: 16px 24px; margin: 0; padding: 0; list-style: none; }
  .photos { grid-template-columns: repeat(auto-fit, minmax(110px, 1fr)); gap: 12px; margin-bottom: 20px; }
  svg { display: block; width: 100%; max-height: 96px; border-radius: 8px; background: #fff; }
  .photos p { margin-top: 6px; font-size: 13px; }
  b { color: light-dark(#b3261e, #f2a19b); }
  .good b { color: light-dark(#1a7340, #7fd6a2); }`;

const RUG = `<rect width="64" height="44" fill="#a8473a"/><rect x="5" y="5" width="54" height="34" fill="none" stroke="#f0dcb8" stroke-width="2"/>
  <path d="m32 11 15 11-15 11-15-11z" fill="#27405e" stroke="#f0dcb8"/>`;
const PHOTOS = {
  good: `<g transform="translate(28 13)">${RUG}</g>`,
  angled: `<g transform="matrix(1 .12 -.6 .62 41 18)">${RUG}</g>`,
  covered: `<g transform="translate(28 13)">${RUG}</g><circle cx="82" cy="46" r="17" fill="#b9966b"/><rect x="14" y="4" width="56" height="20" rx="5" fill="#8792a5"/>`,
  cut: `<svg width="120" height="70"><g transform="translate(34 12) scale(1.9)">${RUG}</g></svg>`,
};
const TOPICS = ['mark', 'category', 'sizes', 'rugs', 'wallart', 'furniture'];

export function guidelinesRoute(app: FastifyInstance, { settings }: Backend): void {
  app.get<{ Querystring: Record<string, unknown> }>(SHOPIFY_GUIDELINES, async ({ query, headers }, reply) => {
    const lang = pageLanguage(String(query.lang ?? ''), headers['accept-language']);
    const t = (key: string): string => inLanguage(lang)(`guide.${key}`, { marker: ALT_MARKER });
    const photos = Object.entries(PHOTOS).map(
      ([name, picture]) =>
        `<li class="${name}"><svg viewBox="0 0 120 70" aria-hidden="true">${picture}</svg><p><b>${name === 'good' ? '✓' : '✕'}</b> ${escapeHtml(t(name))}</p></li>`,
    );
    const topics = TOPICS.map(
      (topic) => `<li><h2>${escapeHtml(t(topic))}</h2><p>${escapeHtml(t(`${topic}.text`))}</p></li>`,
    );
    const body = `<main><h1>${escapeHtml(t('title'))}</h1><ul class="photos">${photos.join('')}</ul><ul>${topics.join('')}</ul></main>`;
    return reply
      .type('text/html; charset=utf-8')
      .header('content-security-policy', pagePolicy(settings, ["'self'"]))
      .header('vary', 'accept-language')
      .send(htmlPage({ title: t('title'), lang, style: STYLE, body }));
  });
}
