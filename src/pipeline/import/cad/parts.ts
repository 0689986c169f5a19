// Puts painted bodies into a document. Each body is stored once for each way in which it is painted.
import type { Document, Material, Mesh, Node } from '@gltf-transform/core';
import { createPrimitive } from '../../geometry/primitives';
import { concatenate, type Triangles } from '../../geometry/triangles';
import { hexOfLinear, type Rgb } from '../../images/colour';
import { checkLimit } from '../../limits';
import { Materials } from '../materials';
import { hide } from '../not-the-product';
import type { Source } from '../source';
import type { Body } from './body';

export interface Finish {
  name?: string;
  /** Linear light. */
  colour?: Rgb;
  opacity?: number;
}

export class Parts {
  private readonly factory: Materials;
  private readonly materials = new Map<string, Material>();
  private readonly meshes = new Map<Body, Map<string, Mesh>>();
  private nodes = 0;
  private primitives = 0;

  constructor(
    private readonly source: Source,
    readonly document: Document,
  ) {
    this.factory = new Materials(source, document);
  }

  createNode(name: string, hidden = false): Node {
    checkLimit(this.source.path, 'nodes', ++this.nodes);
    const node = this.document.createNode(name);
    return hidden ? hide(this.document, node) : node;
  }

  /** Returns the material's key. */
  private async addMaterial({ name, colour, opacity = 1 }: Finish): Promise<string> {
    const hex = colour && `#${hexOfLinear(colour)}`;
    const key = JSON.stringify([name, hex, opacity]);
    if (!this.materials.has(key))
      this.materials.set(key, await this.factory.create({ name: name || hex || 'Material', colour, opacity }));
    return key;
  }

  async place(name: string, body: Body, finishOf: (paint: number) => Finish, hidden: boolean): Promise<Node> {
    const groups = new Map<string, Triangles[]>();
    const keys: string[] = [];
    for (const [paint, shape] of body.shapes) {
      keys.push(await this.addMaterial(finishOf(paint)));
      groups.getOrInsert(keys.at(-1)!, []).push(shape);
    }
    const mesh = this.meshes.getOrInsert(body, new Map()).getOrInsertComputed(keys.join(), () => {
      checkLimit(this.source.path, 'pieces', (this.primitives += groups.size));
      const created = this.document.createMesh(name);
      for (const [key, shapes] of groups)
        created.addPrimitive(createPrimitive(this.document, concatenate(shapes), this.materials.get(key)!));
      return created;
    });
    return this.createNode(name, hidden).setMesh(mesh).setTranslation(body.offset);
  }
}
