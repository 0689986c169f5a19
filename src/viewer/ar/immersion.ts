// AR in the page itself, by WebXR. It draws the stage's own scene, so materials, light and shadow are the release's.
import { Group, Matrix4, PerspectiveCamera, Ray, Vector2, Vector3 } from 'three';
import { applyLook, type Stage } from '../../stage';
import type { Translate } from '../controls/texts';
import { create } from '../dom';
import { Gpu } from '../engine/gpu';
import { languageOf } from '../language';
import { Placement } from './placement';

interface Immersion {
  xr: XRSession;
  stage: Stage;
  /** Shown over the camera's picture. */
  overlay: HTMLElement;
  wall: boolean;
  scalable: boolean;
  t: Translate;
  signal: AbortSignal;
  emit(status: 'placed' | 'ended'): void;
}

const LONGEST_FRAME_SECONDS = 0.1;

/** One finger slides the product. Two turn it, and resize it if that is allowed. */
function followFingers(overlay: HTMLElement, placement: Placement, rayAt: (place: Vector2) => Ray): void {
  const fingers = new Map<number, Vector2>();
  const placeOf = ({ clientX, clientY }: PointerEvent): Vector2 => new Vector2(clientX, clientY);
  overlay.addEventListener(
    'pointerdown',
    (event) => event.target === overlay && fingers.set(event.pointerId, placeOf(event)),
  );
  for (const type of ['pointerup', 'pointercancel'] as const)
    overlay.addEventListener(type, ({ pointerId }) => fingers.delete(pointerId));
  overlay.addEventListener('pointermove', (event) => {
    const from = fingers.get(event.pointerId);
    const to = placeOf(event);
    if (!from || !placement.placed) return;
    const other = [...fingers.values()].find((finger) => finger !== from);
    fingers.set(event.pointerId, to);
    if (!other) return placement.drag(rayAt(from), rayAt(to));
    const before = from.clone().sub(other);
    const after = to.clone().sub(other);
    placement.twist(before.angle() - after.angle(), after.length() / (before.length() || 1));
  });
}

/** Resolves once the session is running. */
export async function immerse({ xr, stage, overlay, wall, scalable, t, signal, emit }: Immersion): Promise<void> {
  const gpu = Gpu.shared;
  const { renderer } = gpu;
  const placement = new Placement(stage.bounds, { wall, scalable });
  // The product stays fixed and the camera moves around it, so that lights and shadow need no change.
  const camera = new PerspectiveCamera(60, 1, 0.02, 50);
  const rig = Object.assign(new Group().add(camera), { matrixAutoUpdate: false });
  const eye = { pose: new Matrix4(), unproject: new Matrix4() };

  const hint = create('p', { role: 'status' }, t(wall ? 'findWall' : 'findFloor'));
  const size = create('output', { hidden: true });
  const exit = create('button', { type: 'button', className: 'action' }, t('exitAr'));
  const end = (): void => void xr.end();
  exit.addEventListener('click', end);
  overlay.append(exit, size, hint);
  followFingers(overlay, placement, ({ x, y }) => {
    const towards = new Vector3((x / innerWidth) * 2 - 1, 1 - (y / innerHeight) * 2, 0.5).applyMatrix4(eye.unproject);
    return new Ray(new Vector3(), towards.normalize()).applyMatrix4(eye.pose);
  });

  const hits = await xr.requestHitTestSource!({ space: await xr.requestReferenceSpace('viewer') });
  let placeAgain = false;
  // Without the overlay there are no fingers to follow, so a tap moves the product to the middle of the view.
  xr.addEventListener('select', () => (placeAgain = !xr.domOverlayState));

  signal.addEventListener('abort', end);
  xr.addEventListener('end', () =>
    // Wait until three.js has restored the renderer.
    setTimeout(() => {
      signal.removeEventListener('abort', end);
      renderer.setAnimationLoop(null);
      renderer.xr.enabled = gpu.immersed = false;
      stage.scene.visible = stage.helpers.visible = true;
      gpu.dispatchEvent({ type: 'restored' });
      emit('ended');
    }),
  );
  renderer.xr.enabled = gpu.immersed = true;
  stage.helpers.visible = false;
  renderer.xr.setReferenceSpaceType('local');
  await renderer.xr.setSession(xr);

  let before: number | undefined;
  renderer.setAnimationLoop((now, frame) => {
    const room = renderer.xr.getReferenceSpace();
    const view = room && frame?.getViewerPose(room)?.views[0];
    if (!view) return;
    eye.pose.fromArray(view.transform.matrix);
    eye.unproject.fromArray(view.projectionMatrix).invert();
    const offer = (hit: XRHitTestResult): boolean => {
      const pose = hit.getPose(room);
      return (
        !!pose &&
        placement.offer(new Matrix4().fromArray(pose.transform.matrix), new Vector3().setFromMatrixPosition(eye.pose))
      );
    };
    if ((!placement.placed || placeAgain) && frame.getHitTestResults(hits!).some(offer)) {
      placeAgain = false;
      hint.textContent = t(wall ? 'moveOnWall' : 'moveOnFloor');
      emit('placed');
    }
    size.hidden = placement.scale === 1;
    if (!size.hidden) size.value = placement.scale.toLocaleString(languageOf(overlay), { style: 'percent' });

    stage.player?.step(Math.min(LONGEST_FRAME_SECONDS, (now - (before ?? now)) / 1000));
    before = now;
    stage.scene.visible = placement.placed;
    rig.matrix.copy(placement.matrix).invert();
    rig.updateMatrixWorld(true);
    applyLook(renderer, { ...stage.look, transparent: true });
    renderer.render(stage.scene, camera);
  });
}
