import { unzipSync } from 'fflate';
import { USDCParser } from 'three/addons/loaders/usd/USDCParser.js';
import { surfacesOf } from '../../src/pipeline/geometry/surfaces';
import { faceNormals } from '../../src/pipeline/geometry/triangles';
import { pixelsOf } from '../../src/pipeline/images/pixels';
import { listedFiles } from '../../src/pipeline/import/file-set';
import { importModel } from '../../src/pipeline/import/import-model';
import { render } from '../../src/pipeline/poster/render';

export const fileSet = (files) =>
  listedFiles(new Map(Object.entries(files).map(([path, content]) => [path, async () => Buffer.from(content)])));

/** Imports the first of the files. */
export const importFiles = (files, options?) => importModel(fileSet(files), Object.keys(files)[0], options);

export const rounded = (values, digits = 4) => [...values].map((value) => Number(value.toFixed(digits)) + 0);

/** The surface's area, and the volume inside it, which is negative where faces point inwards. */
export function measureSurface(meshes) {
  let area = 0;
  let volume = 0;
  for (const mesh of meshes) {
    const normals = faceNormals(mesh);
    for (let at = 0; at < normals.length; at += 3) {
      area += Math.hypot(...normals.subarray(at, at + 3)) / 2;
      for (let axis = 0; axis < 3; axis++)
        volume += (normals[at + axis] * mesh.attributes.POSITION[mesh.indices[at] * 3 + axis]) / 6;
    }
  }
  return { area, volume };
}

export const surfaceOf = (document) => measureSurface(surfacesOf(document));

export async function texelAt(texture, u, v) {
  const { data, width, height } = await pixelsOf(texture);
  return [...data.subarray((Math.floor(v * height) * width + Math.floor(u * width)) * 4).subarray(0, 4)];
}

/** The mean difference between two models' pictures, from 0 to 255. */
export async function lookDifference(first, second, direction = [0.4, 0.3, 1]) {
  const [a, b] = await Promise.all(
    [first, second].map((document) => render(document, { side: 96, direction, shadowOpacity: 0 })),
  );
  return a.data.reduce((sum, value, at) => sum + Math.abs(value - b.data[at]), 0) / a.data.length;
}

/** A USDZ as three.js's own crate reader sees it. */
export function readUsdz(usdz) {
  const files = unzipSync(usdz);
  const { specsByPath: specs } = new USDCParser().parseData(Uint8Array.from(Object.values(files)[0]).buffer);
  const prims = (type) =>
    Object.keys(specs).filter((path) => specs[path].fields.typeName === type && !path.includes('.'));
  const value = (path) => specs[path]?.fields.default;
  const meshes = prims('Mesh').map((path) => ({
    path,
    indices: Uint32Array.from(value(`${path}.faceVertexIndices`)),
    attributes: { POSITION: Float32Array.from(value(`${path}.points`)) },
  }));
  return { files, specs, prims, value, meshes };
}
