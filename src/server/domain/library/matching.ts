import { sql, type Expression, type SqlBool } from 'kysely';
import { z } from 'zod';
import type { Search } from '../../../contracts/api/library';
import type { Format } from '../../../contracts/formats';
import { fold } from '../../../contracts/text';
import { validate } from '../../../core';
import type { Database } from '../../platform/database/connect';
import { isSqlite } from '../../platform/database/dialect';
import { activeModelIds, failedModelIds } from '../models/model-jobs';
import { modelsOf } from '../models/records';
import { duplicated } from '../skus/duplicates';
import { restoreLimit } from './deleted-models';
import { candidatesFor } from './search-index';

type Condition = Expression<SqlBool>;

/** `within` is a column of `models`, or any text. */
export const contains = (within: string | Expression<unknown>, text: string): Condition =>
  sql`${typeof within === 'string' ? sql.ref(`models.${within}`) : within} like ${`%${text.replace(/[!%_]/g, '!$&')}%`} escape '!'`;

/** The index `models_by_format` has the first three letters of a format, written exactly so. */
function hasFormat(database: Database, format: string): Condition {
  const start = sql`${isSqlite(database) ? sql`instr` : sql`strpos`}(models.source, '"format":"') + 10`;
  return sql`(substr(models.source, ${start}, 3) = ${`${format}",`.slice(0, 3)}
    and substr(models.source, ${start}, ${sql.lit(format.length + 1)}) = ${`${format}"`})`;
}

/** A misspelt format would otherwise just find nothing. */
export function requireFormats({ fileType = [] }: Partial<Search>, formats: readonly Format[]): void {
  validate(z.object({ fileType: z.array(z.enum(formats.map(({ id }) => id))) }), { fileType }, 'query');
}

const wordsOf = ({ searchString }: Search): string[] => [...new Set(fold(searchString).split(/\s+/))].filter(Boolean);

/** A search's conditions on `models`. Empty when it asks for the whole library. */
function conditionsOf(database: Database, companyId: string, search: Search): Condition[] {
  const failed = failedModelIds(database, companyId);
  const active = activeModelIds(database, companyId);
  const busy = sql`((models.source is null and models.id not in ${failed}) or models.id in ${active})`;
  const status = {
    PUBLISHED: sql`models.release_id is not null`,
    PENDING: sql`(models.release_id is null and ${busy})`,
    DRAFT: sql`(models.release_id is null and not ${busy})`,
  };
  const work = {
    changes: sql`(models.release_id is not null and models.released_revision <> models.revision)`,
    failed: sql`models.id in ${failed}`,
    warnings: sql`models.audit_warnings > 0`,
    duplicates: sql`models.id in ${duplicated(database, companyId).select('own.model_id')}`,
  };
  const filters = [
    search.categories.map((category) => contains('categories', JSON.stringify(category))),
    search.color.map((colour) => contains('colours', JSON.stringify(colour))),
    search.status.map((name) => status[name]),
    search.needsWork.map((name) => work[name]),
    search.fileType.map((format) => hasFormat(database, format)),
  ];
  return [
    ...(search.deleted ? [sql<SqlBool>`models.deleted_at > ${restoreLimit()}`] : []),
    ...wordsOf(search).map((word) => contains('search_text', word)),
    ...filters.filter((any) => any.length).map((any) => sql<SqlBool>`(${sql.join(any, sql` or `)})`),
  ];
}

/** A query for the models that a search finds, and whether it asks for the whole library. */
export async function matching(database: Database, companyId: string, search: Search) {
  const conditions = conditionsOf(database, companyId, search);
  const candidates = await candidatesFor(database, wordsOf(search));
  const all = modelsOf(database, companyId, search);
  const among = candidates
    ? [sql<SqlBool>`models.id in (select value from json_each(${JSON.stringify(candidates)}))`]
    : [];
  // The `+` keeps SQLite from walking the company's index in place of the few candidates or failures.
  const few =
    isSqlite(database) && (candidates || search.needsWork.join() === 'failed')
      ? all
          .clearWhere()
          .where(sql`+models.company_id`, '=', companyId)
          .where('models.deleted_at', search.deleted ? 'is not' : 'is', null)
      : all;
  return { models: few.where(({ and }) => and([...among, ...conditions])), whole: !conditions.length };
}
