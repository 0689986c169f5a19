import { Box3, BufferAttribute, BufferGeometry, Group, Mesh, MeshBasicMaterial, Sphere, Vector3 } from 'three';
import type { Stage } from '../../stage';
import type { Painted } from './scene/paint';
import type { RoomModel } from './viewer-chunk';

function meshOf({ positions, colours }: Painted, renderOrder: number, depthWrite: boolean, transparent = false) {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute('color', new BufferAttribute(new Float32Array(colours), 4));
  const material = new MeshBasicMaterial({ vertexColors: true, toneMapped: false, depthWrite, transparent });
  return Object.assign(new Mesh(geometry, material), { renderOrder });
}

/** Puts the room around the product, among the helpers, which AR and pictures leave out. Returns what takes it away. */
export function showRoom(stage: Stage, model: RoomModel): () => void {
  const { view, bounds } = stage;
  const meshes = [
    meshOf(model.backdrop, -2, false),
    meshOf(model.furniture, 0, true),
    meshOf(model.shadows, 1, false, true),
  ];
  const group = new Group().add(...meshes);
  group.rotation.y = model.turn;
  const turned = (point: Vector3): Vector3 => point.applyEuler(group.rotation);
  const boxOf = ({ min, max }: RoomModel['room']): Box3 => new Box3(new Vector3(...min), new Vector3(...max));
  const sphere = new Sphere();

  /** The product stays where it is, so the room moves. Returns by how much. */
  function placeRoom(): Vector3 {
    const place = boxOf(model.place(bounds.getSize(new Vector3()).toArray())).getCenter(new Vector3());
    const shift = bounds.getCenter(new Vector3()).sub(turned(place)).sub(group.position);
    group.position.add(shift);
    turned(boxOf(model.room).getBoundingSphere(sphere).center).add(group.position);
    return shift;
  }

  /** The camera moves with the room, which so stands still in the picture. */
  function follow(): void {
    const shift = placeRoom();
    if (!shift.length()) return;
    if (view.flying) view.flyTo(view.startOrbit);
    else view.jumpTo({ target: view.orbit.target.add(shift) });
  }

  placeRoom();
  stage.helpers.add(group);
  stage.addEventListener('shape', follow);
  view.surround({
    sphere,
    fov: model.fov,
    frame(aspect) {
      const { target, radius } = model.frame(aspect);
      const { phi, theta } = model.view;
      return { target: turned(new Vector3(...target)).add(group.position), radius, phi, theta: theta + model.turn };
    },
  });
  return () => {
    stage.removeEventListener('shape', follow);
    group.removeFromParent();
    for (const { geometry, material } of meshes) for (const part of [geometry, material]) part.dispose();
    view.surround();
  };
}
