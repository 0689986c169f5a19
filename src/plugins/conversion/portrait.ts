// A picture of the model without perspective, so that it can stand to scale beside a figure.
import { Box3, Euler, Group, MathUtils, Matrix4, OrthographicCamera, Vector3 } from 'three';
import type { Facts } from '../../contracts/facts';
import { fitRenderer, type Stage } from '../../stage';

/** From a little above and to the side, so that a rug and a table top show. */
const VIEWPOINT = new Euler(MathUtils.degToRad(-14), MathUtils.degToRad(22), 0, 'YXZ');
const SIDE = 320;

/** Lengths are in the source's metres. */
export interface Portrait {
  url: string;
  width: number;
  height: number;
  /** How far the picture reaches below the middle of the product's underside. */
  below: number;
}

/** Draws the source as it would stand after a turn of `degrees` about its x axis, whatever the edits did to it. */
export function portraitOf(stage: Stage, { min, max }: Facts['bounds'], degrees: number): Portrait {
  const turn = new Matrix4().makeRotationX(MathUtils.degToRad(degrees));
  const toView = new Matrix4().makeRotationFromEuler(VIEWPOINT).invert();
  const standing = new Box3(new Vector3(...min), new Vector3(...max)).applyMatrix4(turn);
  const foot = standing.getCenter(new Vector3()).setY(standing.min.y).applyMatrix4(toView);
  const seen = standing.applyMatrix4(toView);
  const size = seen.getSize(new Vector3());

  // three.js ignores a camera's scale, so the edits' scale goes into the frustum.
  const scale = stage.sourceToWorld.getMaxScaleOnAxis();
  const frustum = seen.clone().applyMatrix4(new Matrix4().makeScale(scale, scale, scale));
  const margin = size.length() * scale;
  const camera = new OrthographicCamera(frustum.min.x, frustum.max.x, frustum.max.y, frustum.min.y);
  camera.near = -frustum.max.z - margin;
  camera.far = -frustum.min.z + margin;
  camera.updateProjectionMatrix();
  const toWorld = stage.sourceToWorld.clone().multiply(toView.clone().invert());
  toWorld.decompose(camera.position, camera.quaternion, new Vector3());

  // On the stage's own canvas, whose shaders are compiled already.
  const { renderer, scene, product } = stage;
  const others = scene.children.filter((child) => child.visible && child !== product && !('isLight' in child));
  for (const other of others) other.visible = false;
  // The product turns and not the camera, so that the light still comes from above.
  const turned = new Group().add(product);
  turned.applyMatrix4(stage.sourceToWorld.clone().multiply(turn).multiply(stage.sourceToWorld.clone().invert()));
  scene.add(turned);
  fitRenderer(renderer, SIDE, SIDE);
  renderer.setClearColor(0, 0);
  renderer.render(scene, camera);
  scene.remove(turned).add(product);
  product.updateMatrixWorld(true);
  for (const other of others) other.visible = true;
  const url = renderer.domElement.toDataURL();
  stage.invalidate();
  return { url, width: size.x, height: size.y, below: foot.y - seen.min.y };
}
