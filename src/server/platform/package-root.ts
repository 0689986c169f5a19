import { fileURLToPath } from 'node:url';

// The built chunks all lie flat in dist/node. Tests load this file where it is.
const up = import.meta.url.endsWith('.ts') ? '../../..' : '../..';
export const PACKAGE_ROOT = fileURLToPath(new URL(up, import.meta.url));
