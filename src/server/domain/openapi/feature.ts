import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import type { Backend } from '../../platform/backend';
import { defineFeature } from '../../platform/feature';
import { PACKAGE_ROOT } from '../../platform/package-root';
import { describeApi } from './describe';

function openApiRoute(app: FastifyInstance, { features }: Backend): void {
  let described: object | undefined;
  app.get('/api/openapi.json', async () => {
    const { version } = JSON.parse(await readFile(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string };
    return (described ??= describeApi(version, features));
  });
}

export default defineFeature({ routes: [openApiRoute] });
