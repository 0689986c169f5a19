import { readdir, readFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { PACKAGE_ROOT } from '../../platform/package-root';
import { manualPage } from './manual-pages';

const FOLDER = join(PACKAGE_ROOT, 'docs');

/** Serves `docs/` as the manual, so that help needs no outside host. */
export async function manualRoutes(app: FastifyInstance): Promise<void> {
  app.get('/manual', (_request, reply) => reply.redirect('/manual/contents'));
  // An earlier release served this page.
  app.get('/manual/coverage', (_request, reply) => reply.redirect('/manual/testing'));

  const contents = await readFile(join(FOLDER, 'contents.md'), 'utf8');
  for (const file of await readdir(FOLDER)) {
    const { name, ext } = parse(file);
    const path = join(FOLDER, file);
    if (ext === '.webp')
      app.get(`/manual/${file}`, async (_request, reply) => reply.type('image/webp').send(await readFile(path)));
    if (ext === '.md')
      app.get(`/manual/${name}`, async (_request, reply) =>
        reply.type('text/html; charset=utf-8').send(manualPage(name, await readFile(path, 'utf8'), contents)),
      );
  }
}
