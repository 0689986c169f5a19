import { AnimationMixer, EventDispatcher, MathUtils, type AnimationAction } from 'three';
import type { Model } from './model';
import type { Stage } from './stage';

export interface Clip {
  name: string;
  seconds: number;
}

interface PlayerEvents {
  /** The clips changed, another was selected, or playing started or stopped. */
  change: object;
  /** The product is in another pose. */
  pose: object;
  /** A clip that does not loop reached its end. */
  finish: object;
}

/** Plays one of the model's animations. With none selected, the product is at rest. */
export class Player extends EventDispatcher<PlayerEvents> {
  clips: Clip[] = [];
  /** An index into `clips`. Change it with `select` or `play`. */
  index: number | null = null;
  playing = false;
  speed = 1;
  loop = true;
  private model?: Model;
  private action?: AnimationAction;

  /** In seconds. */
  get time(): number {
    return this.action?.time ?? 0;
  }

  set time(seconds: number) {
    if (!this.action) return;
    this.action.time = MathUtils.clamp(seconds, 0, this.duration);
    this.action.getMixer().update(0);
    this.dispatchEvent({ type: 'pose' });
  }

  get duration(): number {
    return this.action?.getClip().duration ?? 0;
  }

  load(model: Model | undefined): void {
    this.model = model;
    this.clips = model?.animations.map(({ name, duration }) => ({ name, seconds: duration })) ?? [];
    this.select(null);
  }

  /** Stops at a clip's first frame. Null, or a clip that the model lacks, puts the product at rest. */
  select(index: number | null): void {
    this.action?.stop();
    const clip = index === null ? undefined : this.model?.animations[index];
    this.index = clip ? index : null;
    this.action = clip && new AnimationMixer(this.model!.scene).clipAction(clip).play();
    this.action?.getMixer().update(0);
    this.dispatchEvent({ type: 'pose' });
    this.pause();
  }

  /** Resumes playback. Another clip, or one that has ended, plays from its start. */
  play(index = this.index ?? 0): void {
    if (index !== this.index) this.select(index);
    if (this.time >= this.duration) this.time = 0;
    this.playing = this.duration > 0;
    this.dispatchEvent({ type: 'change' });
  }

  pause(): void {
    this.playing = false;
    this.dispatchEvent({ type: 'change' });
  }

  step(seconds: number): void {
    if (!this.playing) return;
    const time = this.time + seconds * this.speed;
    this.time = this.loop ? time % this.duration : time;
    if (this.time < this.duration) return;
    this.pause();
    this.dispatchEvent({ type: 'finish' });
  }

  /** Runs `work` with the product at rest, where its size is measured and its annotations lie. */
  atRest<T>(work: () => T): T {
    const { action, time } = this;
    action?.stop();
    try {
      return work();
    } finally {
      if (action) Object.assign(action.play(), { time }).getMixer().update(0);
    }
  }
}

export function playerOf(stage: Stage): Player {
  if (stage.player) return stage.player;
  const player = (stage.player = new Player());
  player.load(stage.model);
  player.addEventListener('change', () => stage.invalidate());
  player.addEventListener('pose', () => {
    stage.dispatchEvent({ type: 'pose' });
    stage.invalidate();
  });
  return player;
}
