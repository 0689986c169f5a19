import { getMapping, saveMapping } from '../../../contracts/api/mappings';
import type { Backend } from '../../platform/backend';
import type { Api } from '../access/api';
import { mappingOf, rememberMapping } from '../companies/mappings';

export function mappingRoutes(api: Api, { database }: Backend): void {
  api(getMapping, ({ caller, params }) => mappingOf(database, caller.companyId, params.use));

  api(saveMapping, ({ caller, params, body }) =>
    database.transaction().execute((transaction) => rememberMapping(transaction, caller.companyId, params.use, body)),
  );
}
