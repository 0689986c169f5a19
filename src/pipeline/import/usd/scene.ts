// Builds the glTF nodes and skins of a tree of parts.
import type { Document, Node, Scene } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { createAccessor } from '../../geometry/primitives';
import { identity, product, sceneOf } from '../../geometry/surfaces';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { placeByMatrix, poseOf, setPose } from '../place-matrix';
import type { Source } from '../source';
import { addAnimation, type Moving, type Timeline } from './animation';
import { withoutBacks } from './back-faces';
import { Budget } from './budget';
import type { Meshes, PlacedMesh } from './meshes';
import { usdMessages } from './messages';
import { isDrawn, type Part } from './parts';
import type { Prim } from './prim';
import { bindingOf, jointsOf, type Binding, type Joint } from './skeletons';
import type { Transform } from './transforms';

/** A mesh finds its skeleton within its own instance. */
interface Scope {
  skeletons: Map<Prim, { joint: Joint; node: Node }[]>;
  skinned: (PlacedMesh & { holder: Node; binding: Binding })[];
}

export class SceneBuilder {
  private readonly moving: Moving[] = [];
  private readonly built = new Map<Part, PlacedMesh & { binding?: Binding }>();
  private readonly budget: Budget;

  constructor(
    private readonly source: Source,
    private readonly document: Document,
    private readonly meshes: Meshes,
    private readonly timeline: Timeline,
  ) {
    this.budget = new Budget(source.path);
  }

  async build(root: Part): Promise<void> {
    await this.addScope(root, sceneOf(this.document));
    addAnimation(this.document, this.moving, this.timeline, this.budget);
  }

  private async addScope(part: Part, parent: Node | Scene): Promise<void> {
    const scope: Scope = { skeletons: new Map(), skinned: [] };
    await this.addChildren(part, parent, scope);
    for (const skinned of scope.skinned) this.addSkin(skinned, scope);
  }

  private async addChildren({ children }: Part, parent: Node | Scene, scope: Scope): Promise<void> {
    const { kept, twoSided } = withoutBacks(children);
    for (const part of kept) {
      const { prim, transform } = part;
      const node = this.addNode(prim.name, transform, transform.resets ? sceneOf(this.document) : parent);
      if (isDrawn(part)) await this.addMesh(part, node, twoSided.has(part), scope);
      if (part.isInstance) await this.addScope(part, node);
      else {
        if (prim.type === 'Skeleton') scope.skeletons.set(prim, this.addJoints(prim, node));
        await this.addChildren(part, node, scope);
      }
    }
  }

  /** Returns the node that takes the mesh and the children. */
  private addNode(name: string, transform: Transform, parent: Node | Scene): Node {
    const matrix = transform.matrixAt(this.timeline.start);
    if (![...matrix].every(Number.isFinite)) throw damagedFile(this.source.path, damageMessages.vertexPosition());
    const node = this.document.createNode(name);
    parent.addChild(node);
    if (!transform.tracks.length) return placeByMatrix(this.document, node, matrix);
    this.moving.push({ node, transform });
    return setPose(node, poseOf(matrix));
  }

  private async addMesh(part: Part, node: Node, hasBack: boolean, scope: Scope): Promise<void> {
    const { prim } = part;
    if (!this.built.has(part)) {
      const binding = bindingOf(prim);
      const isTwoSided = hasBack || Boolean(prim.number('doubleSided') ?? prim.type === 'Plane');
      this.built.set(part, { ...(await this.meshes.meshOf(prim, isTwoSided, binding)), binding });
      if (prim.targets('skel:blendShapeTargets').length) this.source.warn(usdMessages.blendShapes());
    }
    const { mesh, offset, binding } = this.built.get(part)!;
    if (binding) scope.skinned.push({ mesh, offset, binding, holder: node });
    else if (!offset.some(Boolean)) node.setMesh(mesh);
    else node.addChild(this.document.createNode(prim.name).setTranslation(offset).setMesh(mesh));
  }

  private addJoints(skeleton: Prim, holder: Node): { joint: Joint; node: Node }[] {
    const joints = jointsOf(skeleton);
    this.budget.spend('nodes', joints.length);
    const nodes: Node[] = [];
    return joints.map((joint, at) => {
      nodes[at] = this.addNode(joint.name, joint.transform, nodes[joint.parent ?? -1] ?? holder);
      return { joint, node: nodes[at] };
    });
  }

  private addSkin({ mesh, offset, holder, binding }: Scope['skinned'][number], { skeletons }: Scope): void {
    const { document } = this;
    const shift = mat4.fromTranslation(identity(), offset);
    // The skeleton may lie in a part of the scene that is left out.
    const joints = skeletons.get(binding.skeleton) ?? this.addJoints(binding.skeleton, holder);
    this.budget.spend('pieces', joints.length);
    const binds = [shift, ...joints.map(({ joint }) => product(joint.inverseBind, binding.matrix, shift))];
    const skin = document
      .createSkin()
      .addJoint(holder)
      .setInverseBindMatrices(createAccessor(document, 16, Float32Array.from(binds.flatMap((matrix) => [...matrix]))));
    for (const { node } of joints) skin.addJoint(node);
    sceneOf(document).addChild(document.createNode(holder.getName()).setMesh(mesh).setSkin(skin));
  }
}
