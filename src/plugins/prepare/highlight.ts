import { BufferAttribute, BufferGeometry, DoubleSide, InstancedMesh, Matrix4, MeshBasicMaterial } from 'three';
import type { Stage } from '../../stage';
import type { PlacedPieces } from './contract/choose';

/** How much of its opacity shows through what lies in front, so that a hidden foot is seen to be chosen. */
const THROUGH = 0.35;

/** A tint over some pieces. */
export class Highlight {
  private readonly materials: MeshBasicMaterial[];
  private meshes: InstancedMesh[] = [];

  constructor(
    private readonly stage: Stage,
    color: string,
    opacity: number,
  ) {
    const tint = { color, side: DoubleSide, transparent: true, depthWrite: false, toneMapped: false };
    const onTop = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 };
    this.materials = [
      new MeshBasicMaterial({ ...tint, opacity: opacity * THROUGH, depthTest: false, forceSinglePass: true }),
      new MeshBasicMaterial({ ...tint, ...onTop, opacity, forceSinglePass: true }),
    ];
  }

  show({ shape, list, frames }: PlacedPieces, shown: Iterable<number>, toWorld: Matrix4): void {
    this.hide();
    const pieces = Array.from(shown, (at) => list[at]!.triangles);
    // Its own corners, since a few triangles of a large mesh should not send all of it to the GPU.
    const positions = new Float32Array(pieces.reduce((sum, { length }) => sum + length * 9, 0));
    let next = 0;
    for (const triangles of pieces)
      for (const triangle of triangles)
        for (let at = 0; at < 9; at++)
          positions[next++] = shape.positions[shape.indices[triangle * 3 + Math.floor(at / 3)]! * 3 + (at % 3)]!;
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
    this.meshes = this.materials.map((material) => {
      const mesh = Object.assign(new InstancedMesh(geometry, material, frames.length), { frustumCulled: false });
      frames.forEach((frame, at) => mesh.setMatrixAt(at, new Matrix4().fromArray(frame).premultiply(toWorld)));
      return mesh;
    });
    this.stage.helpers.add(...this.meshes);
  }

  hide(): void {
    for (const mesh of this.meshes.splice(0)) {
      mesh.removeFromParent().dispose();
      mesh.geometry.dispose();
    }
    this.stage.invalidate();
  }

  dispose(): void {
    this.hide();
    for (const material of this.materials) material.dispose();
  }
}
