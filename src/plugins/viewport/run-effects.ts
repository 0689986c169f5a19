import { reaction } from 'mobx';
import { Disposables, type Disposable, type PluginHost, type Scene } from '../../core';
import type { Effect, Stage } from '../../stage';
import type { EffectContribution } from './api';

/** Keeps the stage in step with the document, through the effects of whichever plugins run. */
export function runEffects(
  stage: Stage,
  scene: Scene,
  plugins: PluginHost,
): Disposable & { applied: Promise<unknown> } {
  const running = new Map<EffectContribution, Disposables>();

  async function start(contribution: EffectContribution): Promise<void> {
    const [owner, disposables] = [plugins.ownerOf('effects', contribution), new Disposables()];
    const report = (error: unknown): void => plugins.report(owner, error);
    running.set(contribution, disposables);
    try {
      const effect = (await contribution.load()).default as Effect<unknown>;
      if (running.get(contribution) !== disposables) return;
      const updater = stage.attach(effect);
      const read = (): unknown => scene.read(contribution.slice);
      disposables.add(updater);
      disposables.add(
        reaction(read, (value) => void Promise.resolve(updater.update(value)).catch(report), { onError: report }),
      );
      await updater.update(read());
    } catch (error) {
      report(error);
    }
  }

  function follow(wanted: EffectContribution[]): Promise<unknown> {
    for (const [contribution, disposables] of running) {
      if (wanted.includes(contribution)) continue;
      running.delete(contribution);
      try {
        disposables.dispose();
      } catch (error) {
        plugins.report(contribution.slice.key, error);
      }
    }
    return Promise.all(wanted.filter((contribution) => !running.has(contribution)).map(start));
  }

  const stop = reaction(() => plugins.all('effects'), follow);
  return {
    applied: follow(plugins.all('effects')),
    dispose() {
      stop();
      void follow([]);
    },
  };
}
