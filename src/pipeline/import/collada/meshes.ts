// Makes one mesh of all that a node draws, with one primitive for each material. SketchUp writes a geometry for
// each set of connected faces.
import type { Document, Material, Mesh } from '@gltf-transform/core';
import { createPrimitive } from '../../geometry/primitives';
import { concatenate, type Triangles } from '../../geometry/triangles';
import { checkLimit } from '../../limits';
import { hasColourMap, Materials } from '../materials';
import { unescaped } from '../xml/xml-stream';
import { Effects } from './effects';
import { childrenOf, descendants, type ColladaFile, type Element } from './file';
import type { Geometry, Piece } from './geometry';
import { colladaMessages } from './messages';

/** A geometry, and the `<instance_geometry>` or `<instance_controller>` that gives it materials. */
export interface Drawn {
  geometry: Geometry;
  instance: Element;
}

export class Meshes {
  private readonly factory: Materials;
  private readonly effects: Effects;
  private readonly materials = new Map<string, Material>();
  private readonly meshes = new Map<string, Mesh>();
  private readonly ids = new Map<object, number>();
  private primitives = 0;

  constructor(
    private readonly file: ColladaFile,
    private readonly document: Document,
  ) {
    this.factory = new Materials(file.source, document);
    this.effects = new Effects(file);
  }

  private async materialOf({ symbol, sets, mesh }: Piece, bindings: Element[]): Promise<Material> {
    const { file } = this;
    const binding =
      bindings.find(({ attributes }) => attributes.symbol === symbol) ??
      (bindings.length === 1 ? bindings[0] : undefined);
    const target = binding?.attributes.target;
    const material = file.find('material', target ?? symbol);
    if (target && !material)
      file.source.warn(colladaMessages.materialMissing({ material: unescaped(target).replace(/^#/, '') }));
    const uvSets = childrenOf(binding, 'bind_vertex_input')
      .map(({ attributes }) => [attributes.semantic, sets.indexOf(Number(attributes.input_set))] as const)
      .filter(([, at]) => at > 0);
    const painted = mesh.attributes.COLOR_0?.some((value) => value < 1) ?? false;
    const key = JSON.stringify([material?.attributes.id, uvSets, painted]);
    if (!this.materials.has(key)) {
      const spec = material
        ? this.effects.specOf(material, (name) => new Map(uvSets).get(name) ?? 0)
        : { name: 'Material' };
      this.materials.set(key, await this.factory.create({ ...spec, vertexColoured: painted }));
    }
    return this.materials.get(key)!;
  }

  async create(name: string, drawn: Drawn[]): Promise<Mesh> {
    const { source } = this.file;
    const groups = new Map<Material, Piece[]>();
    for (const { geometry, instance } of drawn) {
      const bindings = descendants(instance, 'instance_material');
      for (const piece of geometry.pieces) groups.getOrInsert(await this.materialOf(piece, bindings), []).push(piece);
    }
    const key = [...groups]
      .flat(2)
      .map((each) => this.ids.getOrInsert(each, this.ids.size))
      .join();
    return this.meshes.getOrInsertComputed(key, () => {
      const mesh = this.document.createMesh(name);
      for (const [material, pieces] of groups) {
        checkLimit(source.path, 'pieces', ++this.primitives);
        const shapes = pieces.map((piece) => this.shownOf(piece.mesh, material));
        mesh.addPrimitive(createPrimitive(this.document, concatenate(shapes), material));
      }
      return mesh;
    });
  }

  /** Beside a texture, vertex colours are masks or baked light. White ones say nothing. */
  private shownOf(mesh: Triangles, material: Material): Triangles {
    const painted = mesh.attributes.COLOR_0?.some((value) => value < 1);
    if (painted && !hasColourMap(material)) return mesh;
    if (painted) this.file.source.warnLeftOut('vertexColours');
    return { ...mesh, attributes: { ...mesh.attributes, COLOR_0: undefined } };
  }
}
