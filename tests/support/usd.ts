// Small USD scenes as text, and the same in the binary format.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { folderWith } from './files';
import { importFiles } from './pipeline';

export const layer = (body, settings = 'metersPerUnit = 1') => `#usda 1.0\n(\n${settings}\n)\n${body}\n`;

export const prim = (type, name, body = '', metadata = '') =>
  `def ${type} "${name}" (\n${metadata}\n)\n{\n${body}\n}\n`;

export const moved = (x, y = 0, z = 0) =>
  `double3 xformOp:translate = (${x}, ${y}, ${z})\nuniform token[] xformOpOrder = ["xformOp:translate"]\n`;

export const primvar = (type, name, values, interpolation) =>
  `${type}[] primvars:${name} = [${values}] (\ninterpolation = "${interpolation}"\n)\n`;

/** A square from the origin to (1, 1), facing +Z. */
export const square = (name, more = '', metadata = '') =>
  prim(
    'Mesh',
    name,
    `int[] faceVertexCounts = [4]
    int[] faceVertexIndices = [0, 1, 2, 3]
    point3f[] points = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    ${primvar('texCoord2f', 'st', '(0, 0), (1, 0), (1, 1), (0, 1)', 'vertex')}
    uniform token subdivisionScheme = "none"
    ${more}`,
    metadata,
  );

/** Two squares side by side, whose UVs are their positions. */
export const twoSquares = (name, more = '') =>
  prim(
    'Mesh',
    name,
    `int[] faceVertexCounts = [4, 4]
    int[] faceVertexIndices = [0, 1, 4, 3, 1, 2, 5, 4]
    point3f[] points = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (2, 1, 0)]
    ${primvar('texCoord2f', 'st', '(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)', 'vertex')}
    uniform token subdivisionScheme = "none"
    ${more}`,
  );

/** A cube from -1 to 1. Its first face is the top. */
export const cubeMesh = (name, more = '') =>
  prim(
    'Mesh',
    name,
    `int[] faceVertexCounts = [4, 4, 4, 4, 4, 4]
    int[] faceVertexIndices = [2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1, 1, 3, 7, 5, 0, 4, 6, 2]
    point3f[] points = [(-1, -1, -1), (1, -1, -1), (-1, 1, -1), (1, 1, -1), (-1, -1, 1), (1, -1, 1), (-1, 1, 1), (1, 1, 1)]
    ${more}`,
  );

export const shader = (name, id, body) => prim('Shader', name, `uniform token info:id = "${id}"\n${body}`);

/** `path` is where the material will stand. */
export const material = (path, inputs, shaders = '') =>
  prim(
    'Material',
    path.split('/').at(-1),
    `token outputs:surface.connect = <${path}/Surface.outputs:surface>
    ${shader('Surface', 'UsdPreviewSurface', `${inputs}\ntoken outputs:surface`)}
    ${shaders}`,
  );

export const texture = (name, file, more = '') =>
  shader(name, 'UsdUVTexture', `asset inputs:file = @${file}@\n${more}`);

export const boundTo = (path) => `rel material:binding = <${path}>\n`;

const hasOpenUsd = !spawnSync('usdcat', ['--help']).error;

/** As OpenUSD's own `usdcat` writes it. */
function crateOf(text) {
  const folder = folderWith({ 'in.usda': text });
  execFileSync('usdcat', ['in.usda', '-o', 'out.usdc'], { cwd: folder });
  return readFileSync(join(folder, 'out.usdc'));
}

/** Runs tests on text layers, and again on binary ones where OpenUSD is on the PATH. `read` takes one text, or files. */
export function inBothFormats(tests) {
  const readAs = (encode) => (files, options?) => {
    const entries = Object.entries(typeof files === 'string' ? { 'a.usd': files } : files);
    const encoded = entries.map(([path, content]) => [path, path.endsWith('.usd') ? encode(content) : content]);
    return importFiles(Object.fromEntries(encoded), options);
  };
  describe('text', () => {
    tests(readAs(String));
  });
  describe.skipIf(!hasOpenUsd)('binary', () => {
    tests(readAs(crateOf));
  });
}

const folder = join(import.meta.dirname, 'usd');

/** One scene with much of what the format has. After a change, run `usdcat shelf.usda -o shelf.usdc`. */
export const SHELF = {
  text: readFileSync(join(folder, 'shelf.usda'), 'utf8'),
  crate: readFileSync(join(folder, 'shelf.usdc')),
};
