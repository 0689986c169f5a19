// Only what reading takes, so that the bundler drops the rest. This build inflates with the platform's own streams.
export { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
