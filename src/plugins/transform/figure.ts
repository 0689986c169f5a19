import { BufferAttribute, BufferGeometry, Group, Mesh, MeshStandardMaterial } from 'three';
import { humanFigure } from '../../stage/figure';

/** A plain human figure, one unit tall, standing on the origin. */
export function createFigure(): Group & { dispose(): void } {
  const material = new MeshStandardMaterial({ color: '#8792b3', roughness: 0.8 });
  const shapes = humanFigure().map(({ points, normals, triangles }) =>
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(new Float32Array(points.flat()), 3))
      .setAttribute('normal', new BufferAttribute(new Float32Array(normals.flat()), 3))
      .setIndex(triangles),
  );
  return Object.assign(new Group().add(...shapes.map((shape) => new Mesh(shape, material))), {
    dispose() {
      for (const owned of [material, ...shapes]) owned.dispose();
    },
  });
}
