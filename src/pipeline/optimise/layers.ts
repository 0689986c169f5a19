// A label, a veneer or a print lies a hair above another surface. Simplifying and rounding would sink it in.
import type { Document, Material, Node } from '@gltf-transform/core';
import { mat4, vec3 } from 'gl-matrix';
import type { Vector } from '../../contracts/facts';
import { shellsOf } from '../geometry/shells';
import { boundsOf, instancesOf, product, sizeOf, surfacesOf, type Surface } from '../geometry/surfaces';
import { faceNormals, transformed, vertexCount, type Triangles } from '../geometry/triangles';
import { Grid, GRID_CELLS } from './grid';

/** A shell gets the first of these that it is large enough for, and that has room. Sides are shares of the diagonal. */
const SAMPLINGS = [
  { leastSide: 1 / 500, samples: 12, shells: 5000 },
  // Each letter of a print is a shell. A smaller one is under a close-up's pixel.
  { leastSide: 1 / 3000, samples: 4, shells: 15_000 },
];
const PARALLEL = 0.98;
/** A shell is a layer if this share of its area lies on another surface. Parts that only meet have less. */
const LEAST_SHARE = 0.25;
/** As a share of the model's diagonal. A smaller gap flickers in the source too. */
const LEAST_GAP = 1e-6;
/** Simplifying and rounding cannot close a wider gap. */
const WIDEST_GAP = 1 / 1600;

interface Shell {
  material: Material | null;
  /** Whether it can differ from another surface of its material. */
  patterned: boolean;
  area: number;
  /** The sum of its faces' normals, which is as long as its area if it is flat. */
  direction: Vector;
  /** How many samples it gets. */
  wanted: number;
  samples: Sample[];
}

interface Sample {
  shell: Shell;
  point: Vector;
  normal: Vector;
  /** To the nearest surface that lies along it. */
  gap: number;
}

const pointOf = ({ indices, attributes: { POSITION } }: Triangles, corner: number): Vector => {
  const at = indices[corner]! * 3;
  return [POSITION[at]!, POSITION[at + 1]!, POSITION[at + 2]!];
};

/** A surface's shells, each with points that are spread evenly over its area. Specks have none. */
function sampleShells(
  surface: Surface,
  samplesFor: (area: number) => number,
): { shells: (Shell | undefined)[]; of: Uint32Array } {
  const { material } = surface;
  const patterned = Boolean(
    material?.getBaseColorTexture() ??
    material?.getEmissiveTexture() ??
    material?.getMetallicRoughnessTexture() ??
    surface.attributes.COLOR_0,
  );
  const { count, of } = shellsOf(surface);
  const normals = faceNormals(surface);
  const areaOf = (triangle: number): number =>
    Math.sqrt(normals[triangle * 3]! ** 2 + normals[triangle * 3 + 1]! ** 2 + normals[triangle * 3 + 2]! ** 2) / 2;
  const areas = new Float64Array(count);
  of.forEach((shell, triangle) => (areas[shell]! += areaOf(triangle)));
  const shells = Array.from(areas, (area): Shell | undefined => {
    const wanted = samplesFor(area);
    return wanted ? { material, patterned, area, direction: [0, 0, 0], wanted, samples: [] } : undefined;
  });

  const passed = new Float64Array(count);
  of.forEach((number, triangle) => {
    const shell = shells[number];
    if (!shell) return;
    for (let axis = 0; axis < 3; axis++) shell.direction[axis]! += normals[triangle * 3 + axis]! / 2;
    passed[number]! += areaOf(triangle);
    while (shell.samples.length + 0.5 < (passed[number]! / shell.area) * shell.wanted) {
      const [a, b, c] = [0, 1, 2].map((corner) => pointOf(surface, triangle * 3 + corner)) as [Vector, Vector, Vector];
      const turn = shell.samples.length + 1;
      const onEdge = vec3.lerp([0, 0, 0], b, c, (turn * 0.618) % 1);
      shell.samples.push({
        shell,
        point: vec3.lerp([0, 0, 0], a, onEdge, Math.sqrt((turn * 0.755) % 1)) as Vector,
        normal: vec3.normalize([0, 0, 0], normals.subarray(triangle * 3, triangle * 3 + 3)) as Vector,
        gap: Infinity,
      });
    }
  });
  return { shells, of };
}

/** How far a sample lies from a triangle that runs along it. */
function gapTo(
  surface: Surface,
  at: number,
  normals: Float32Array,
  { shell, point, normal }: Sample,
  reach: number,
): number {
  if (shell.material === surface.material && !shell.patterned) return Infinity;
  const x = normals[at]!;
  const y = normals[at + 1]!;
  const z = normals[at + 2]!;
  const length = Math.sqrt(x * x + y * y + z * z);
  const cosine = (x * normal[0] + y * normal[1] + z * normal[2]) / length;
  // Solids that face each other hide their gap. A mere sheet may be wound either way.
  if (!(cosine > PARALLEL || (cosine < -PARALLEL && vec3.length(shell.direction) > shell.area / 2))) return Infinity;
  const { POSITION } = surface.attributes;
  const first = surface.indices[at]! * 3;
  const height =
    x * (point[0] - POSITION[first]!) + y * (point[1] - POSITION[first + 1]!) + z * (point[2] - POSITION[first + 2]!);
  if (Math.abs(height) > reach * length) return Infinity;
  const arms = [0, 1, 2].map((corner) => vec3.subtract([0, 0, 0], pointOf(surface, at + corner), point));
  const isWithin = arms.every(
    (arm, corner) => vec3.dot(vec3.cross([0, 0, 0], arm, arms[(corner + 1) % 3]!), [x, y, z]) >= 0,
  );
  return isWithin ? Math.abs(height) / length : Infinity;
}

/** For each vertex of a mesh in world space, the least gap of the layers near it, or Infinity. Undefined if none is near. */
export type Gaps = (mesh: Triangles) => Float32Array | undefined;

export const lockedBy = (gaps: Float32Array | undefined): Uint8Array | undefined =>
  gaps && new Uint8Array(gaps.length).map((_, vertex) => Number(gaps[vertex]! < Infinity));

/** Undefined if there are none. `surfaces` is walked several times. */
export function findLayers(surfaces: () => Iterable<Surface>): Gaps | undefined {
  const bounds = boundsOf(surfaces());
  const diagonal = Math.hypot(...sizeOf(bounds));
  const reach = diagonal * WIDEST_GAP;
  const grid = new Grid(bounds, reach);
  const sampled: ReturnType<typeof sampleShells>[] = [];
  const byCell = new Map<number, Sample[]>();
  const occupied = new Uint8Array(GRID_CELLS);
  const room = structuredClone(SAMPLINGS);
  const samplesFor = (area: number): number => {
    const sampling = room.find(({ leastSide, shells }) => shells > 0 && area > (diagonal * leastSide) ** 2);
    if (sampling) sampling.shells--;
    return sampling?.samples ?? 0;
  };
  for (const surface of surfaces()) {
    sampled.push(sampleShells(surface, samplesFor));
    for (const sample of sampled.at(-1)!.shells.flatMap((shell) => shell?.samples ?? [])) {
      const cell = grid.cellOf(sample.point);
      byCell.getOrInsert(cell, []).push(sample);
      occupied[cell] = 1;
    }
  }

  for (const surface of surfaces()) {
    const normals = faceNormals(surface);
    let at = 0;
    const compare = (cell: number): void => {
      if (!occupied[cell]) return;
      const samples = byCell.get(cell)!;
      grid.spend(samples.length * 4);
      for (const sample of samples) {
        const gap = gapTo(surface, at, normals, sample, reach);
        if (gap > diagonal * LEAST_GAP && gap < sample.gap) sample.gap = gap;
      }
    };
    for (; at < normals.length; at += 3) grid.near(surface.attributes.POSITION, surface.indices, at, compare);
  }

  const gapOf = (shell: Shell | undefined): number =>
    shell?.samples.map(({ gap }) => gap).toSorted((a, b) => a - b)[Math.ceil(shell.wanted * LEAST_SHARE) - 1] ??
    Infinity;
  const gaps = sampled.map(({ shells }) => shells.map(gapOf));
  if (!gaps.flat().some(Number.isFinite)) return undefined;

  const zones = new Float32Array(GRID_CELLS).fill(Infinity);
  const marking = new Grid(bounds, reach);
  Iterator.from(surfaces()).forEach(({ attributes, indices }, number) => {
    sampled[number]!.of.forEach((shell, triangle) => {
      const gap = gaps[number]![shell]!;
      if (gap < Infinity)
        marking.near(attributes.POSITION, indices, triangle * 3, (cell) => (zones[cell] = Math.min(zones[cell]!, gap)));
    });
  });
  return (mesh) => gapsNear(mesh, marking, zones);
}

const found = new WeakMap<Document, Gaps | undefined>();

/** A model's layers. They are searched for once, so it may not be changed afterwards. */
export const layersOf = (document: Document): Gaps | undefined =>
  found.getOrInsertComputed(document, () => findLayers(() => surfacesOf(document, { normals: false })));

/** Copies of a mesh past this many lie as the others do, or are too small to see. */
const MAX_PLACEMENTS = 50;

/** The same for a mesh in its own space, which these nodes draw. */
export function gapsUnder(nodes: Node[], layers: Gaps | undefined): Gaps {
  return ({ indices, attributes: { POSITION } }) => {
    if (!layers) return undefined;
    const placements = nodes
      .values()
      .flatMap((node) => instancesOf(node).map((each) => product(node.getWorldMatrix(), each)));
    let least: Float32Array | undefined;
    for (const matrix of placements.take(MAX_PLACEMENTS)) {
      const scale = Math.max(...mat4.getScaling([0, 0, 0], matrix));
      const gaps = layers(transformed({ indices, attributes: { POSITION } }, matrix));
      least = gaps?.map((gap, vertex) => Math.min(gap / scale, least?.[vertex] ?? Infinity)) ?? least;
    }
    return least;
  };
}

function gapsNear(mesh: Triangles, grid: Grid, zones: Float32Array): Float32Array | undefined {
  const { indices } = mesh;
  let gaps: Float32Array | undefined;
  let least = Infinity;
  const lower = (cell: number): number => (least = Math.min(least, zones[cell]!));
  for (let at = 0; at < indices.length; at += 3, least = Infinity) {
    grid.near(mesh.attributes.POSITION, indices, at, lower);
    if (least === Infinity) continue;
    gaps ??= new Float32Array(vertexCount(mesh)).fill(Infinity);
    for (const vertex of indices.subarray(at, at + 3)) gaps[vertex] = Math.min(gaps[vertex]!, least);
  }
  return gaps;
}
