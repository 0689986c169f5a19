import type { ModelRow } from '../../../../server/domain/models/records';
import type { Database } from '../../../../server/platform/database/connect';
import { targeted, type ParsedTarget } from '../targets';

export type StoredModel = Pick<ModelRow, 'id' | 'name' | 'categories' | 'document' | 'revision' | 'imported'>;

const ROWS_PER_PAGE = 200;

/** The company's models in the library's order, in pages that take little time to read. */
export async function* storedModels(
  database: Database,
  companyId: string,
  target: ParsedTarget = {},
): AsyncGenerator<StoredModel[]> {
  const { query } = await targeted(database, companyId, target);
  const all = query
    .clearSelect()
    .select(['models.id', 'models.name', 'models.categories', 'models.document', 'models.revision'])
    .select(['models.imported', 'models.created_at'])
    .limit(ROWS_PER_PAGE);
  let page = await all.execute();
  while (page.length) {
    yield page;
    const last = page.at(-1)!;
    page = await all
      .where(({ eb, refTuple, tuple }) =>
        eb(refTuple('models.created_at', 'models.id'), '<', tuple(last.created_at, last.id)),
      )
      .execute();
  }
}
