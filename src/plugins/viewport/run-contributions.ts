import { compareStructural, reaction } from 'mobx';
import {
  Disposables,
  PLUGINS,
  presentSlice,
  type Disposable,
  type PluginHost,
  type Resolve,
  type Scene,
} from '../../core';
import type { Effect, Stage } from '../../stage';

export type Running = Disposable & {
  /** Resolves once all pending loads and updates have finished. */
  settled(): Promise<void>;
};

interface Starter<C extends { load(): Promise<{ default: unknown }> }> {
  wanted(): C[];
  ownerOf(contribution: C): string;
  start(
    contribution: C,
    loaded: Awaited<ReturnType<C['load']>>['default'],
    owned: Disposables,
    track: (work: unknown) => void,
  ): void;
}

/**
 * Starts and disposes contributions as their plugins start and stop. A fault is reported, and does not stop the others.
 */
function keepRunning<C extends { load(): Promise<{ default: unknown }> }>(
  plugins: PluginHost,
  { wanted, ownerOf, start }: Starter<C>,
): Running {
  const running = new Map<C, { owner: string; owned: Disposables }>();
  const pending = new Set<Promise<unknown>>();

  function add(contribution: C): void {
    const entry = { owner: ownerOf(contribution), owned: new Disposables() };
    const track = (work: unknown): void => {
      const done = Promise.resolve(work)
        .catch((error: unknown) => running.get(contribution) === entry && plugins.report(entry.owner, error))
        .finally(() => pending.delete(done));
      pending.add(done);
    };
    running.set(contribution, entry);
    track(
      contribution
        .load()
        .then(
          (loaded) => running.get(contribution) === entry && start(contribution, loaded.default, entry.owned, track),
        ),
    );
  }

  function follow(contributions: C[]): void {
    for (const [contribution, { owner, owned }] of running) {
      if (contributions.includes(contribution)) continue;
      running.delete(contribution);
      try {
        owned.dispose();
      } catch (error) {
        plugins.report(owner, error);
      }
    }
    for (const contribution of contributions) if (!running.has(contribution)) add(contribution);
  }

  // Run it now, since a reaction would wait for the current action to end.
  follow(wanted());
  const stop = reaction(wanted, follow);
  return {
    async settled() {
      while (pending.size) await Promise.all(pending);
    },
    dispose() {
      stop();
      follow([]);
    },
  };
}

/** Keeps the stage in step with the document, for as long as the variant on screen shows the same source. */
export function runEffects(
  stage: Stage,
  scene: Scene,
  get: Resolve,
  suspended: () => readonly string[] = () => [],
): Running {
  const { source } = scene;
  const plugins = get(PLUGINS);
  return keepRunning(plugins, {
    wanted: () => plugins.all('effects').filter(({ slice }) => !suspended().includes(slice.key)),
    ownerOf: (contribution) => plugins.ownerOf('effects', contribution),
    start({ slice, read = (from: Scene) => presentSlice(slice, from.context) }, effect, owned, track) {
      const updater = stage.attach(effect as Effect<unknown>);
      owned.add(updater);
      owned.add(
        reaction(
          () => (scene.source === source ? read(scene, get) : undefined),
          (value) => value !== undefined && track(updater.update(value)),
          { fireImmediately: true, equals: compareStructural, onError: (error) => track(Promise.reject(error)) },
        ),
      );
    },
  });
}

export function runTools(stage: Stage, get: Resolve): Running {
  const plugins = get(PLUGINS);
  return keepRunning(plugins, {
    wanted: () => plugins.all('viewportTools'),
    ownerOf: (contribution) => plugins.ownerOf('viewportTools', contribution),
    start: (_, tool, owned) => owned.add(tool(stage, get)),
  });
}
