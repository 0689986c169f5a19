import type { Api } from '../../../server/domain/access/api';
import type { Backend } from '../../../server/platform/backend';

export function photoRoutes(_api: Api, _backend: Backend): void {}
