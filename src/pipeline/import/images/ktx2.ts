import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';
import type { Pixels } from '../../images/pixels';

interface Ktx2File {
  isValid(): boolean;
  getWidth(): number;
  getHeight(): number;
  startTranscoding(): boolean;
  transcodeImage(
    into: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    flags: number,
    first: number,
    second: number,
  ): boolean;
  close(): void;
  delete(): void;
}

interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

const RGBA32 = 13;
let transcoder: Promise<Basis> | undefined;

/** Basis Universal's transcoder, as three.js ships it: a classic script, which Node cannot import from that package. */
async function loadTranscoder(): Promise<Basis> {
  const require = createRequire(import.meta.url);
  const script = require.resolve('three/examples/jsm/libs/basis/basis_transcoder.js');
  const run = compileFunction(`${await readFile(script, 'utf8')}\nreturn BASIS;`, ['require', '__dirname'], {
    filename: script,
  });
  const basis = await (run(require, dirname(script)) as () => Promise<Basis>)();
  basis.initializeBasis();
  return basis;
}

export async function decodeKtx2(bytes: Uint8Array): Promise<Pixels> {
  const { KTX2File } = await (transcoder ??= loadTranscoder());
  const file = new KTX2File(bytes);
  try {
    if (!file.isValid() || !file.startTranscoding()) throw new Error('It is not a Basis Universal texture');
    const width = file.getWidth();
    const height = file.getHeight();
    const data = new Uint8Array(width * height * 4);
    if (!file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1)) throw new Error('It cannot be transcoded');
    return { data, width, height };
  } finally {
    file.close();
    file.delete();
  }
}
