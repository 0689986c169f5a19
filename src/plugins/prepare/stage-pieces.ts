// The pieces of the model on screen, and what lies under the pointer.
import { Matrix4, Plane, Raycaster, Vector2, Vector3, type InstancedMesh, type Mesh, type SkinnedMesh } from 'three';
import type { Scene } from '../../core';
import type { Stage } from '../../stage';
import { piecesOf as primitivesOf, type Piece as Primitive } from '../../stage/parts';
import { matricesOf, parts, shownParts } from '../details/model';
import type { PlacedPieces } from './contract/choose';
import { findPieces, joinShapes, type Shape } from './contract/pieces';
import type { By } from './contract/step';

export interface Corner {
  clientX: number;
  clientY: number;
}

const cornersOf = ({ geometry }: Primitive): number => (geometry.index ?? geometry.attributes.position!).count;

/** As it is drawn, after its morph targets and its skin. */
function shapeOf(primitive: Primitive): Shape {
  const { mesh, geometry } = primitive;
  const { position, uv } = geometry.attributes;
  const positions = new Float32Array(position!.count * 3);
  const uvs = uv && new Float32Array(uv.count * 2);
  const point = new Vector3();
  // A hidden part's mesh may hold an empty geometry.
  const shown = mesh.geometry;
  mesh.geometry = geometry;
  for (let vertex = 0; vertex < position!.count; vertex++) {
    mesh.getVertexPosition(vertex, point).toArray(positions, vertex * 3);
    if (!uvs) continue;
    uvs[vertex * 2] = uv.getX(vertex);
    uvs[vertex * 2 + 1] = uv.getY(vertex);
  }
  mesh.geometry = shown;
  const indices = geometry.index?.array ?? Uint32Array.from({ length: cornersOf(primitive) }, (_, at) => at);
  return { indices, positions, uvs };
}

function instancesOf(mesh: Mesh): Matrix4[] {
  const batch = mesh as InstancedMesh;
  if (!batch.isInstancedMesh) return [new Matrix4()];
  return Array.from({ length: batch.count }, (_, at) => new Matrix4().fromArray(batch.instanceMatrix.array, at * 16));
}

export class StagePieces {
  private readonly known = new Map<string, PlacedPieces>();

  constructor(
    private readonly stage: Stage,
    private readonly scene: Scene,
  ) {}

  get shownParts(): number[] {
    return shownParts(this.scene.facts, this.scene.read(parts)).map(({ key }) => key);
  }

  /** From the source's space to where the part now stands. */
  toWorld(part: number): Matrix4 {
    const move = matricesOf(this.scene.read(parts).movedParts).get(part);
    return (move ? new Matrix4().fromArray(move) : new Matrix4()).premultiply(this.stage.sourceToWorld);
  }

  /** Found on first use. */
  of(part: number, by: By): PlacedPieces {
    const read = (): PlacedPieces => {
      const primitives = this.trianglesOf(part);
      const toSource = this.toWorld(part).invert();
      this.stage.scene.updateMatrixWorld(true);
      const frames = primitives
        .slice(0, 1)
        .flatMap(({ mesh }) =>
          instancesOf(mesh).map((each) => each.premultiply(mesh.matrixWorld).premultiply(toSource)),
        );
      return { ...findPieces(joinShapes(primitives.map(shapeOf)), by), frames: frames.map((each) => each.toArray()) };
    };
    const name = `${part} ${by}`;
    if (!this.known.has(name)) this.known.set(name, this.stage.player?.atRest(read) ?? read());
    return this.known.get(name)!;
  }

  under(corner: Corner, by: By): { part: number; piece: number } | undefined {
    const hit = this.triangleUnder(corner);
    return hit && { part: hit.part, piece: this.of(hit.part, by).ofTriangle[hit.triangle]! };
  }

  triangleUnder(corner: Corner): { part: number; triangle: number } | undefined {
    const owners = new Map<Mesh, { part: number; first: number }>();
    for (const part of this.shownParts) {
      let first = 0;
      for (const primitive of this.trianglesOf(part)) {
        const skinned = primitive.mesh as SkinnedMesh;
        // three.js keeps a skinned mesh's bounds from its first pose.
        if (skinned.isSkinnedMesh) skinned.computeBoundingSphere();
        owners.set(primitive.mesh, { part, first });
        first += cornersOf(primitive) / 3;
      }
    }
    const [hit] = this.casterAt(corner).intersectObjects<Mesh>([...owners.keys()], false);
    if (!hit) return undefined;
    const { part, first } = owners.get(hit.object)!;
    return { part, triangle: first + hit.faceIndex! };
  }

  /** The four sides of what a rectangle on screen covers, facing inwards, in the source's space. */
  planesOf(from: Corner, to: Corner, part: number): [number, number, number, number][] {
    const rays = [
      from,
      { clientX: to.clientX, clientY: from.clientY },
      to,
      { clientX: from.clientX, clientY: to.clientY },
    ].map((corner) => this.casterAt(corner).ray);
    const inside = rays[0]!.at(1, new Vector3()).lerp(rays[2]!.at(1, new Vector3()), 0.5);
    const toSource = this.toWorld(part).invert();
    return rays.map((ray, at) => {
      const next = rays[(at + 1) % rays.length]!;
      const plane = new Plane().setFromCoplanarPoints(ray.origin, ray.at(1, new Vector3()), next.at(1, new Vector3()));
      if (plane.distanceToPoint(inside) < 0) plane.negate();
      const { normal, constant } = plane.applyMatrix4(toSource);
      return [normal.x, normal.y, normal.z, constant];
    });
  }

  private trianglesOf(part: number): Primitive[] {
    return (primitivesOf(this.stage.model!).get(part) ?? []).filter(({ mesh }) => mesh.isMesh);
  }

  private casterAt({ clientX, clientY }: Corner): Raycaster {
    const { canvas, view } = this.stage;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const caster = new Raycaster();
    view.camera.updateMatrixWorld();
    caster.setFromCamera(
      new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2),
      view.camera,
    );
    return caster;
  }
}
