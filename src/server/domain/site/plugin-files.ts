import type { FastifyInstance } from 'fastify';
import { FILE_START, type OutsidePlugin } from '../../../contracts/outside-plugin';
import type { Backend } from '../../platform/backend';
import { sendCompressed } from '../../platform/http/encodings';
import type { Outside } from '../../platform/plugins/plugins';
import { contentHash } from '../../platform/storage-keys';

const PREFIX = '/assets/plugins';

function describe({ id, version, displayName, description, onServer, fault, browser }: Outside): OutsidePlugin {
  return { id, version, displayName, description, onServer, fault, base: browser && `${PREFIX}/${browser.hash}/` };
}

/** The address of the one file that holds every outside plugin's entry. Undefined when there is none. */
export function outsidePluginsUrl(outside: Outside[]): string | undefined {
  return outside.length ? `${PREFIX}/${contentHash(JSON.stringify(outside.map(describe)))}/all.js` : undefined;
}

/** Like the workbench's own code, these files need no token and are named by their content. */
export function outsidePluginRoutes(app: FastifyInstance, { plugins: { outside } }: Backend): void {
  const entries = outside.map(
    (each) => `{ ...${JSON.stringify(describe(each))}, definitions: ${each.browser?.entry ?? 'undefined'} }`,
  );
  const files = new Map([[outsidePluginsUrl(outside), `${FILE_START}[\n${entries.join(',\n')}\n];\n`]]);
  for (const each of outside)
    for (const [name, code] of each.browser?.chunks ?? []) files.set(describe(each).base + name, code);

  app.get<{ Params: { hash: string; file: string } }>(`${PREFIX}/:hash/:file`, async ({ params }, reply) => {
    const code = files.get(`${PREFIX}/${params.hash}/${params.file}`);
    if (code === undefined) return reply.callNotFound();
    return sendCompressed(
      reply.header('cache-control', 'public, max-age=31536000, immutable'),
      'text/javascript',
      code,
    );
  });
}
