// Turns the Markdown of `docs/` into HTML.
import { Marked, type Tokens } from 'marked';
import { escapeHtml, htmlPage, tag } from '../../platform/html';

const STYLE = `
  :root { color-scheme: light dark; --line: light-dark(#dfe2ea, #333a4b); --tint: light-dark(#f3f4f8, #222736);
    --accent: light-dark(#46559b, #a9b4e6); }
  body { display: grid; grid-template-columns: 190px minmax(0, 1fr); gap: 32px 48px; max-width: 1080px; margin: 0 auto;
    padding: 32px 24px; font: 16px/1.6 system-ui, sans-serif; color: light-dark(#1e2433, #e6e8ef);
    background: light-dark(#fff, #171b26); }
  nav { order: -1; display: grid; align-content: start; gap: 2px; font-size: 15px; }
  nav h2 { margin: 18px 0 2px; font-size: 12px; letter-spacing: 0.04em; text-transform: uppercase;
    color: light-dark(#5b6479, #9aa3b8); }
  nav a { color: inherit; text-decoration: none; }
  nav a:hover { text-decoration: underline; }
  nav a[aria-current], main a { color: var(--accent); font-weight: 600; }
  main { overflow-wrap: break-word; }
  h1 { margin-top: 0; line-height: 1.2; }
  main :is(h2, h3) { scroll-margin-top: 16px; }
  img { max-width: 100%; border: 1px solid var(--line); border-radius: 8px; box-sizing: border-box; }
  table { display: block; overflow-x: auto; border-collapse: collapse; font-size: 14px; }
  th, td { padding: 6px 16px 6px 0; border-bottom: 1px solid var(--line); text-align: start; vertical-align: top; }
  code { font-size: 0.9em; }
  pre { overflow-x: auto; padding: 12px 16px; border-radius: 8px; background: var(--tint); }
  @media (max-width: 760px) {
    body { grid-template-columns: minmax(0, 1fr); }
    nav { order: 0; padding-top: 24px; border-top: 1px solid var(--line); }
  }`;

/** The anchor that GitHub gives a heading, so that one link serves in both places. */
export function headingId(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

const servedAddress = (href: string): string => href.replace(/^([\w-]+)\.md/, '/manual/$1');

const markdown = new Marked({
  walkTokens(token) {
    if (token.type === 'link') token.href = servedAddress(token.href);
  },
  renderer: {
    heading({ depth, text, tokens }) {
      return `<h${depth} id="${headingId(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
  },
});

/** The groups and links of the contents page. */
function navigation(contents: string, current: string): string {
  const link = ({ href, text }: Pick<Tokens.Link, 'href' | 'text'>): string =>
    `${tag('a', { href, 'aria-current': href === `/manual/${current}` && 'page' })}${escapeHtml(text)}</a>`;
  const items = ['<a href="/"><strong>Plinth</strong></a>', link({ href: '/manual/contents', text: 'Contents' })];
  markdown.walkTokens(markdown.lexer(contents), (token) => {
    if (token.type === 'heading' && token.depth === 2) items.push(`<h2>${escapeHtml(token.text)}</h2>`);
    if (token.type === 'link') items.push(link({ href: servedAddress(token.href), text: token.text }));
  });
  return `<nav>${items.join('')}</nav>`;
}

export function manualPage(name: string, source: string, contents: string): string {
  const title = /^# (.+)/.exec(source)?.[1] ?? name;
  const body = `<main>${markdown.parse(source, { async: false })}</main>${navigation(contents, name)}`;
  return htmlPage({ title: `${title} · Plinth`, style: STYLE, body });
}
