import type { Api } from '../../../server/domain/access/api';
import type { Backend } from '../../../server/platform/backend';

export function reviewRoutes(_api: Api, _backend: Backend): void {}
