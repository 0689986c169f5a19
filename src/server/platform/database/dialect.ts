import { SqliteIntrospector } from 'kysely';
import type { Database } from './connect';

export const isSqlite = (database: Database): boolean => database.introspection instanceof SqliteIntrospector;
