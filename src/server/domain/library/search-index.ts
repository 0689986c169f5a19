import { sql, type RawBuilder } from 'kysely';
import type { Database } from '../../platform/database/connect';
import { isSqlite } from '../../platform/database/dialect';
import { fromJson, type Json } from '../../platform/database/json';

/** With more matches than this, reading the models in order fills a page sooner than sorting the matches. */
const MAX_CANDIDATES = 300;
const LAST_CHARACTER = '\u{10ffff}';

const isShort = (word: string): boolean => Array.from(word).length < 3;

/** Queries for model keys. Each finds a superset of the models that contain every word. */
function lookUpsFor(words: string[]): RawBuilder<unknown>[] {
  const phrases = words.filter((word) => !isShort(word)).map((word) => `"${word.replaceAll('"', '""')}"`);
  return [
    ...(phrases.length ? [sql`select rowid from model_search(${phrases.join(' ')})`] : []),
    ...words
      .filter(isShort)
      .map(
        (word) => sql`select distinct doc from model_trigrams where term between ${word} and ${word + LAST_CHARACTER}`,
      ),
  ];
}

/**
 * The few models that may hold every word, or undefined where the index would not help.
 * PostgreSQL's planner makes this choice by itself.
 */
export async function candidatesFor(database: Database, words: string[]): Promise<string[] | undefined> {
  if (!isSqlite(database)) return undefined;
  for (const lookUp of lookUpsFor(words)) {
    const { rows } = await sql<{ ids: Json<string[]> }>`
      select json_group_array(model_id) as ids from model_keys
      where key in (${lookUp} limit ${MAX_CANDIDATES + 1})`.execute(database);
    const ids = fromJson(rows[0]!, 'ids');
    if (ids.length <= MAX_CANDIDATES) return ids;
  }
  return undefined;
}
