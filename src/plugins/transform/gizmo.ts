import { compareStructural, reaction } from 'mobx';
import { MathUtils, Object3D, Vector3, type EventDispatcher, type Mesh, type MeshBasicMaterial } from 'three';
import { TransformControls } from 'three-stdlib';
import { COMMANDS, PLUGINS, WORKSPACE, type Disposable, type Fields, type Resolve } from '../../core';
import type { Stage } from '../../stage';
import { runFor } from '../../workbench/kit';
import type { GizmoTarget } from './api';
import { set, transform } from './model';
import type { Gizmo } from './tools';

const MODES = { move: 'translate', rotate: 'rotate', scale: 'scale' } as const;
const ANGLE_STEP = MathUtils.degToRad(15);
const SCALE_STEP = 0.05;
const LEAST_SCALE = 0.01;
const FREE_HANDLE_COLOUR = '#d97706';

/** A power of ten that suits the product, in metres: the grid's cell. */
export const cellOf = ({ view }: Stage): number => 10 ** Math.floor(Math.log10(view.sphere.radius / 2));

const named = (name: string, values: readonly number[]): Fields =>
  Object.fromEntries(values.slice(0, 3).map((value, axis) => [name + 'XYZ'[axis]!, Number(value.toFixed(6)) + 0]));

/** The handles of no single axis come in faint white or yellow, which a white background hides. */
function paintFreeHandles(controls: Object3D): void {
  controls.traverse((handle) => {
    if (!/^(XYZ[XYZ]?|E)$/.test(handle.name) || !handle.parent!.visible) return;
    Object.assign((handle as Mesh).material as MeshBasicMaterial, { opacity: 1 }).color.set(FREE_HANDLE_COLOUR);
  });
}

/** The whole product, by the middle of its underside. */
function productOn({ bounds }: Stage, get: Resolve): GizmoTarget {
  const { modelRotation: rotation, modelScale: scale } = get(WORKSPACE).scene!.read(transform);
  const position = bounds.getCenter(new Vector3()).setY(bounds.min.y).toArray();
  return { edit: set, pose: { position, rotation, scale }, position: { name: 'position', from: [0, 0, 0] }, step: 0.5 };
}

/** Shows the gizmo on the product, or on what a plugin offers. A drag previews, releasing runs one command, and Escape cancels. */
export function showGizmo(stage: Stage, get: Resolve, gizmo: Gizmo, snap: boolean): Disposable {
  const commands = get(COMMANDS);
  const handle = new Object3D();
  const controls = new TransformControls(stage.view.camera, stage.canvas).attach(handle);
  const events = controls as unknown as EventDispatcher<
    Record<'change' | 'objectChange' | 'mouseDown' | 'mouseUp', object>
  >;
  let drag: { target: GizmoTarget; cell: number; args?: Fields; cancelled?: boolean } | undefined;

  const offered = (): GizmoTarget | undefined =>
    get(PLUGINS)
      .all('gizmoTargets')
      .map((targetOf) => targetOf(get))
      .find(Boolean);
  const resetHandle = (): void => {
    if (drag || !get(WORKSPACE).scene) return;
    const { position, rotation } = (offered() ?? productOn(stage, get)).pose;
    const [x, y, z] = rotation.map((degrees) => MathUtils.degToRad(degrees));
    handle.position.fromArray(position);
    handle.rotation.set(x!, y!, z!, 'YXZ');
    handle.scale.setScalar(1);
    stage.invalidate();
  };
  /** Only the axes that are dragged snap. */
  const snapPosition = ({ pose, position: { from }, step }: GizmoTarget, cell: number): void => {
    const size = cell * step;
    handle.position.toArray().forEach((value, axis) => {
      if (Math.abs(value - pose.position[axis]!) > size * 1e-6)
        handle.position.setComponent(axis, from[axis]! + Math.round((value - from[axis]!) / size) * size);
    });
  };
  const argsOf = ({ pose, position }: GizmoTarget): Fields => {
    const { x, y, z } = handle.rotation;
    if (gizmo === 'move')
      return named(
        position.name,
        handle.position
          .clone()
          .sub(new Vector3(...position.from))
          .toArray(),
      );
    if (gizmo === 'rotate')
      return named(
        'rotation',
        [x, y, z].map((radians) => MathUtils.radToDeg(radians)),
      );
    return named(
      'scale',
      handle.scale
        .clone()
        .clampScalar(LEAST_SCALE, 1 / LEAST_SCALE)
        .multiply(new Vector3(...pose.scale))
        .clampScalar(1e-6, 1e6)
        .toArray(),
    );
  };
  const escape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !drag) return;
    drag = { ...drag, args: undefined, cancelled: true };
    commands.endPreview();
    event.stopPropagation();
  };

  paintFreeHandles(controls);
  controls.setMode(MODES[gizmo]);
  controls.setSize(0.8);
  if (snap) {
    controls.setRotationSnap(ANGLE_STEP);
    controls.setScaleSnap(SCALE_STEP);
  }
  events.addEventListener('change', () => stage.invalidate());
  events.addEventListener('mouseDown', () => {
    drag = { target: offered() ?? productOn(stage, get), cell: cellOf(stage) };
    stage.view.controls.enabled = false;
  });
  events.addEventListener('objectChange', () => {
    if (!drag || drag.cancelled) return;
    const { target, cell } = drag;
    if (snap && gizmo === 'move') snapPosition(target, cell);
    drag.args = { ...target.args, ...argsOf(target) };
    commands.preview(target.edit, drag.args);
  });
  events.addEventListener('mouseUp', () => {
    if (drag?.args) runFor(get)(drag.target.edit, drag.args);
    drag = undefined;
    stage.view.controls.enabled = true;
    resetHandle();
  });
  window.addEventListener('keydown', escape, { capture: true });
  stage.addEventListener('shape', resetHandle);
  const stopFollowing = reaction(() => offered()?.pose, resetHandle, { equals: compareStructural });
  stage.helpers.add(handle, controls);
  resetHandle();

  return {
    dispose() {
      stopFollowing();
      if (drag) commands.endPreview();
      stage.view.controls.enabled = true;
      window.removeEventListener('keydown', escape, { capture: true });
      stage.removeEventListener('shape', resetHandle);
      stage.helpers.remove(handle, controls);
      controls.dispose();
    },
  };
}
