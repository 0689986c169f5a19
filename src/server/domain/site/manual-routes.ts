import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { marked } from 'marked';
import { escapeHtml, htmlPage } from '../../platform/html';
import { PACKAGE_ROOT } from '../../platform/package-root';

const STYLE = `
  :root { color-scheme: light dark; --line: light-dark(#dfe2ea, #333a4b); --tint: light-dark(#f3f4f8, #222736); }
  body { display: flex; flex-wrap: wrap; gap: 8px 48px; max-width: 1080px; margin: 0 auto; padding: 32px 24px;
    font: 16px/1.6 system-ui, sans-serif; color: light-dark(#1e2433, #e6e8ef); background: light-dark(#fff, #171b26); }
  nav { display: grid; align-content: start; gap: 6px; flex: 0 0 190px; }
  nav a { color: inherit; text-decoration: none; }
  nav a[aria-current], main a { color: light-dark(#46559b, #a9b4e6); font-weight: 600; }
  main { flex: 1 1 480px; min-width: 0; }
  h1 { margin-top: 0; line-height: 1.2; }
  table { display: block; overflow-x: auto; border-collapse: collapse; font-size: 14px; }
  th, td { padding: 6px 16px 6px 0; border-bottom: 1px solid var(--line); text-align: start; vertical-align: top; }
  code { font-size: 0.9em; }
  pre { overflow-x: auto; padding: 12px 16px; border-radius: 8px; background: var(--tint); }`;

/** Serves `docs/` as the manual, so that help needs no outside host. */
export async function manualRoutes(app: FastifyInstance): Promise<void> {
  const folder = join(PACKAGE_ROOT, 'docs');
  const files = (await readdir(folder)).filter((file) => file.endsWith('.md')).toSorted();
  const pages = await Promise.all(
    files.map(async (file) => {
      const markdown = await readFile(join(folder, file), 'utf8');
      return { name: file.slice(0, -3), title: /^# (.+)/.exec(markdown)?.[1] ?? file, markdown };
    }),
  );

  app.get('/manual', (_request, reply) => reply.redirect('/manual/workbench'));
  for (const page of pages) {
    app.get(`/manual/${page.name}`, async (_request, reply) => {
      const links = pages.map(
        ({ name, title }) =>
          `<a href="/manual/${name}"${name === page.name ? ' aria-current="page"' : ''}>${escapeHtml(title)}</a>`,
      );
      const content = await marked.parse(page.markdown.replace(/\]\(([\w-]+)\.md/g, '](/manual/$1'));
      const body = `<nav><a href="/"><strong>Plinth</strong></a>${links.join('')}</nav><main>${content}</main>`;
      return reply
        .type('text/html; charset=utf-8')
        .send(htmlPage({ title: `${page.title} · Plinth`, style: STYLE, body }));
    });
  }
}
