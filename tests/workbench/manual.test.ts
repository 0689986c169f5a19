import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import { headingId } from '../../src/server/domain/site/manual-pages';

const ROOT = join(import.meta.dirname, '../..');
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, file));
const pages = filesIn('docs', /\.md$/);

function tokensOf(path, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(read(path)), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

/** Each link to a file of the project, as a path from its root with any anchor. */
const linksOf = (path) =>
  tokensOf(path, 'link', 'image')
    .filter(({ href }) => !/^\w+:/.test(href))
    .map(({ href }) => (href.startsWith('#') ? path + href : join(dirname(path), href)));

function isBroken(link) {
  const [path, anchor] = link.split('#');
  if (!existsSync(join(ROOT, path))) return true;
  return anchor !== undefined && !tokensOf(path, 'heading').some(({ text }) => headingId(text) === anchor);
}

it.each(['README.md', 'CHANGELOG.md', ...pages])('%s links only to pages and headings that exist', (path) => {
  expect(linksOf(path).filter(isBroken)).toEqual([]);
});

it('has each page and heading that the workbench links to', () => {
  const code = filesIn('src', /\.tsx$/)
    .map(read)
    .join('\n');
  const links = Array.from(
    code.matchAll(/<ManualLink page="([\w-]+)([^"]*)"/g),
    ([, page, anchor]) => `docs/${page}.md${anchor}`,
  );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter(isBroken)).toEqual([]);
});

it.each(['README.md', 'docs/contents.md'])('%s lists every page', (path) => {
  const listed = [path, ...linksOf(path)];
  expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
});
