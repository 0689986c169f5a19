import { z } from 'zod';
import { countModels, searchModels, type Search } from '../../../contracts/api/library';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import type { Api } from '../access/api';
import { readCompany } from '../companies/companies';
import { viewerPageOf } from '../links/theme';
import { describeModels } from '../models/describe';
import { matching, requireFormats } from './matching';
import { libraryMessages } from './messages';

const ORDERS = {
  newest: ['created_at', 'desc'],
  oldest: ['created_at', 'asc'],
  changed: ['updated_at', 'desc'],
} as const satisfies Record<Search['sortBy'], unknown>;

/** The last model of a page: the time that it was sorted by, and its id. */
const cursorSchema = z.object({ time: z.int(), id: z.uuid() });
type Cursor = z.infer<typeof cursorSchema>;

const writeCursor = (cursor: Cursor): string => Buffer.from(JSON.stringify(cursor)).toString('base64url');

function readCursor(key: string): Cursor {
  try {
    return cursorSchema.parse(JSON.parse(Buffer.from(key, 'base64').toString()));
  } catch {
    throw new HttpError(400, libraryMessages.invalidCursor());
  }
}

export function searchRoutes(api: Api, backend: Backend): void {
  const { database } = backend;

  api(searchModels, async ({ caller: { companyId }, query, absolute }) => {
    requireFormats(query, backend.plugins.formats);
    const { limit, lastIndexKey } = query;
    const [column, order] = ORDERS[query.sortBy];
    let search = (await matching(database, companyId, query)).models;
    if (lastIndexKey) {
      const { time, id } = readCursor(lastIndexKey);
      search = search.where((row) =>
        row(row.refTuple(`models.${column}`, 'models.id'), order === 'desc' ? '<' : '>', row.tuple(time, id)),
      );
    }
    const rows = await search
      .orderBy(`models.${column}`, order)
      .orderBy('models.id', order)
      .limit(limit + 1)
      .execute();
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return {
      items: await describeModels(backend, rows.slice(0, limit), absolute),
      lastIndexKey: last && writeCursor({ time: last[column], id: last.id }),
      viewerBaseUrl: await viewerPageOf(backend, companyId),
    };
  });

  api(countModels, async ({ caller: { companyId }, query }) => {
    requireFormats(query, backend.plugins.formats);
    const { models, whole } = await matching(database, companyId, query);
    if (whole) return { count: (await readCompany(database, companyId)).modelCount };
    const matches = models.clearSelect().select('models.id');
    return database
      .selectFrom((query.upTo ? matches.limit(query.upTo) : matches).as('matches'))
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
  });
}
