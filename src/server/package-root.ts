import { fileURLToPath } from 'node:url';

// Holds for this source file and for the built chunks, which all lie flat in dist/node.
const twoUp = '../..';
export const PACKAGE_ROOT = fileURLToPath(new URL(twoUp, import.meta.url));
