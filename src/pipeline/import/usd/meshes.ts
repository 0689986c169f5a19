// The glTF mesh of a prim. Prims that read the same data share one.
import type { Document, Material, Mesh, Primitive } from '@gltf-transform/core';
import type { Vector } from '../../../contracts/facts';
import { createPrimitive } from '../../geometry/primitives';
import type { Source } from '../source';
import { Budget } from './budget';
import { geometryOf, type MeshData } from './geometry';
import { Identities } from './identities';
import type { Numbers } from './layer';
import type { Layers } from './layers';
import { Looks, type Look } from './looks';
import { usdMessages } from './messages';
import type { Prim } from './prim';
import { normalsOf } from './primvars';
import { meshOfShape, SHAPE_ATTRIBUTES } from './shapes';
import { weightsOf, type Binding } from './skeletons';
import { isCage, subdivisionOf } from './subdivision';

export interface PlacedMesh {
  mesh: Mesh;
  /** Where the mesh's origin is in its prim. */
  offset: Vector;
}

/** Each sharp edge becomes an object, and then two with each step. */
const NUMBERS_PER_CREASE = 100;

function subsetsOf(mesh: Prim): Prim[] {
  const isMaterial = (subset: Prim): boolean =>
    subset.type === 'GeomSubset' &&
    (subset.text('elementType') ?? 'face') === 'face' &&
    subset.names('properties').some((name) => name.startsWith('material:binding'));
  return mesh.children().filter(isMaterial).toArray();
}

function dataOf(mesh: Prim, subsets: Prim[], looks: Look[], steps: number): MeshData {
  const subdivision = steps ? subdivisionOf(mesh) : undefined;
  const numbers = (name: string) => mesh.numbers(name) ?? [];
  return {
    points: numbers('points'),
    counts: numbers('faceVertexCounts'),
    vertices: numbers('faceVertexIndices'),
    holes: numbers('holeIndices'),
    isLeftHanded: mesh.text('orientation') === 'leftHanded',
    subdivision: subdivision && { ...subdivision, steps },
    isSmooth: !['none', 'bilinear'].includes(mesh.text('subdivisionScheme') ?? 'catmullClark'),
    normals: normalsOf(mesh),
    subsets: subsets.map((subset) => subset.numbers('indices') ?? []),
    paints: looks.map(({ paint }) => paint),
  };
}

/** How many numbers building a mesh reads. Many small meshes may all name one huge array. */
function lengthOf({ points, holes, subsets, normals, paints, subdivision }: MeshData): number {
  const primvars = [normals, ...paints.flatMap(({ uvs, colours, opacities }) => [...uvs, colours, opacities])];
  const arrays = new Set([points, holes, ...primvars.flatMap((primvar) => [primvar?.values, primvar?.indices])]);
  const lengthIn = (lists: (Numbers | undefined)[]): number =>
    lists.reduce((sum, list) => sum + (list?.length ?? 0), 0);
  const sharp = [subdivision?.creaseIndices, subdivision?.creaseLengths, subdivision?.cornerIndices];
  return lengthIn([...arrays, ...subsets]) + lengthIn(sharp) * NUMBERS_PER_CREASE;
}

export class Meshes {
  private readonly identities = new Identities();
  private readonly looks: Looks;
  private readonly budget: Budget;
  private readonly shapes = new Map<string, { primitives: (Primitive | undefined)[]; offset: Vector }>();
  private readonly meshes = new Map<string, Mesh>();

  constructor(
    private readonly source: Source,
    private readonly document: Document,
    layers: Layers,
    /** How often a cage is subdivided. */
    private readonly steps: number,
  ) {
    this.looks = new Looks(source, document, layers, this.identities);
    this.budget = new Budget(source.path);
  }

  async meshOf(prim: Prim, isTwoSided: boolean, binding?: Binding): Promise<PlacedMesh> {
    const subsets = prim.type === 'Mesh' ? subsetsOf(prim) : [];
    const looks: Look[] = [];
    for (const bound of [...subsets, prim]) looks.push(await this.looks.lookOf(prim, bound));
    const data = prim.type === 'Mesh' ? dataOf(prim, subsets, looks, binding ? 0 : this.steps) : undefined;
    if (data && !data.subdivision && isCage(prim)) this.source.warn(usdMessages.controlMesh());
    const shapeKey = this.identities.keyOf(
      data ? [data, binding?.influences] : [prim.type, SHAPE_ATTRIBUTES.map((name) => String(prim.value(name)?.[0]))],
    );
    const { primitives, offset } = this.shapes.getOrInsertComputed(shapeKey, () => this.build(prim, data, binding));

    const materials: Material[] = looks.map(({ material }) => material);
    // USD gives sides to a mesh, and glTF to a material. One material is easier to edit than two alike.
    for (const [at, material] of materials.entries()) if (isTwoSided && primitives[at]) material.setDoubleSided(true);
    const key = [shapeKey, ...materials].map((each) => this.identities.of(each)).join();
    const mesh = this.meshes.getOrInsertComputed(key, () => {
      const created = this.document.createMesh(prim.name);
      for (const [at, primitive] of primitives.entries()) {
        this.budget.spend('pieces');
        if (primitive)
          created.addPrimitive((primitive.getMaterial() ? primitive.clone() : primitive).setMaterial(materials[at]!));
      }
      return created;
    });
    return { mesh, offset };
  }

  private build(prim: Prim, data: MeshData | undefined, binding: Binding | undefined) {
    const { source, document, budget } = this;
    if (data) budget.spend('decodedBytes', lengthOf(data) * 4);
    const { pieces, offset } = data
      ? geometryOf(
          source,
          prim.name,
          data,
          binding && weightsOf(binding.influences, Math.floor(data.points.length / 3), budget),
        )
      : { pieces: [meshOfShape(prim)], offset: [0, 0, 0] as Vector };
    for (const piece of pieces) budget.spend('pieces', piece ? Object.keys(piece.attributes).length + 1 : 0);
    return { offset, primitives: Array.from(pieces, (piece) => piece && createPrimitive(document, piece, null)) };
  }
}
