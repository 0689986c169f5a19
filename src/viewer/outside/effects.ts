import type { Stage as PluginStage, Updater } from '../../plugin-api';
import type { Stage } from '../../stage';
import type { Host } from '../host';
import type { Session } from '../session';
import { guard } from './guard';
import type { OutsideHalf } from './outside';

type Listener = (event: never) => void;

/** The models whose picture an effect broke. They are shown without outside effects from then on. */
const undrawable = new Set<string>();

/** The stage as the plugin API has it. A listener that throws ends its effect, and not the frame. */
function stageFor(stage: Stage, attempt: (run: () => unknown) => unknown, stopped: AbortSignal): PluginStage {
  const { renderer, canvas, overlay, scene, product, helpers, bounds, sourceToWorld, view } = stage;
  const guarded = new Map<Listener, Listener>();
  return {
    renderer,
    canvas,
    overlay,
    scene,
    product,
    helpers,
    bounds,
    sourceToWorld,
    view,
    pick: stage.pick.bind(stage),
    invalidate: stage.invalidate.bind(stage),
    reshape: stage.reshape.bind(stage),
    snapshot: stage.snapshot.bind(stage),
    addEventListener(type, listener) {
      if (!guarded.has(listener)) guarded.set(listener, (event) => void attempt(() => listener(event)));
      const own = guarded.get(listener) as typeof listener;
      stage.addEventListener(type, own);
      stopped.addEventListener('abort', () => stage.removeEventListener(type, own));
    },
    removeEventListener: (type, listener) => stage.removeEventListener(type, guarded.get(listener) as typeof listener),
  };
}

/** Runs an effect until the model leaves the stage, or the effect fails. */
function runEffect(stage: Stage, { slice, effect }: OutsideHalf, value: unknown): void {
  const stopping = new AbortController();
  let updater: Updater<unknown> | undefined;

  function stop(): void {
    if (stopping.signal.aborted) return;
    stopping.abort();
    stage.removeEventListener('leave', stop);
    void guard(slice, () => updater?.dispose());
    stage.invalidate();
  }

  const attempt = (run: () => unknown): unknown => guard(slice, run, stop);
  stage.addEventListener('leave', stop);
  void attempt(() => {
    updater = stage.attach(() => effect!(stageFor(stage, attempt, stopping.signal)));
    return updater.update(value);
  });
}

/**
 * Returns a function that takes each outside half as it arrives. As in the editor, an effect is built once for each
 * model, so it waits for full quality: the preview's meshes and materials are replaced then.
 */
export function outsideEffects(host: Host, sessionOf: () => Session): (half: OutsideHalf) => void {
  const { element, release, signal } = host;
  const halves: OutsideHalf[] = [];
  /** Set while it holds a variant at full quality. */
  let stage: Stage | undefined;
  const onLeave = (): void => (stage = undefined);

  /** Nothing tells what an effect has left in the scene, so the viewer starts again. */
  function onRenderError(error: unknown): void {
    if (!undrawable.has(release.modelId)) console.error('A Plinth plugin has failed to draw its effect', error);
    undrawable.add(release.modelId);
    setTimeout(() => signal.aborted || host.restart());
  }

  function start(half: OutsideHalf): void {
    const value = sessionOf().variant.data?.[half.slice];
    if (!stage || !half.effect || !value || undrawable.has(release.modelId)) return;
    stage.onRenderError = onRenderError;
    runEffect(stage, half, value);
  }

  function onComplete(): void {
    if (stage) return;
    stage = sessionOf().scene?.stage;
    stage?.addEventListener('leave', onLeave);
    for (const half of halves) start(half);
  }

  element.addEventListener('complete', onComplete, { signal });
  return (half) => {
    halves.push(half);
    start(half);
  };
}
