import type { Api } from '../../../server/domain/access/api';
import { themeOf } from '../../../server/domain/links/theme';
import type { Backend } from '../../../server/platform/backend';
import { putCompanySetting } from '../contract';
import { changeTheme } from './theme-fields';

export function themeRoutes(api: Api, backend: Backend): void {
  api(putCompanySetting, async ({ caller, body }) => {
    await changeTheme(backend.database, caller.companyId, body);
    return themeOf(backend, caller.companyId);
  });
}
