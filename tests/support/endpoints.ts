import { ENDPOINTS as DECLARED } from '../../src/server/platform/plugins/contracts';

/** Every endpoint of the domain and of the plugins, as pairs of name and declaration. */
export const ENDPOINTS = DECLARED.map(({ name, endpoint }) => [name, endpoint]);
