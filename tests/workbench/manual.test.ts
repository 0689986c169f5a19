import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import { CONVENTIONS } from '../../src/contracts/conversion';
import { namesOf, SHIPPED_FORMATS } from '../../src/contracts/formats';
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

it('names each format of the table, and each convention', () => {
  const names = namesOf(SHIPPED_FORMATS);
  expect(read('docs/uploading.md')).toContain(`Plinth reads ${new Intl.ListFormat('en-GB').format(names)}.`);
  const rows = tokensOf('docs/formats.md', 'table').flatMap((table) => table.rows.map(([first]) => first.text));
  const described = rows.join(' ').split(/\W+/);
  expect([...names, ...CONVENTIONS].filter((name) => !described.includes(name))).toEqual([]);
});

it.each(['README.md', 'docs/contents.md'])('%s lists every page', (path) => {
  const listed = [path, ...linksOf(path)];
  expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
});
