import { z } from 'zod';
import { defineAction, InvalidInput, WORKSPACE, type Choice, type Condition, type Resolve } from '../../core';
import { I18N } from '../../services';
import type { Player } from '../../stage';
import { hasStage, VIEWPORT } from '../viewport/api';
import { animationMessages } from './messages';
import { hasAnimations } from './model';

const when: Condition[] = [hasStage, hasAnimations];
/** The plugin's effect has created the player by the time there is a stage. */
const playerIn = (get: Resolve): Player => get(VIEWPORT).stage!.player!;

export function clipChoices(get: Resolve): (Choice & { value: number; seconds: number })[] {
  const i18n = get(I18N);
  return (get(WORKSPACE).scene?.facts.animations ?? []).map(({ key, name, seconds }) => ({
    value: key,
    label: name || i18n.t('animations.unnamed', { number: i18n.number(key + 1) }),
    seconds,
  }));
}

export const keyChoices = (get: Resolve): Choice[] => [
  ...['auto', 'none'].map((value) => ({ value, label: get(I18N).t(`animations.field.animationKey.${value}`) })),
  ...clipChoices(get),
];

export const play = defineAction({
  id: 'animations.play',
  args: z.object({ animation: z.union([z.int().min(0), z.string()]) }),
  when,
  choices: { animation: clipChoices },
  run({ animation }, get) {
    const clip = clipChoices(get).find(({ value, label }) => value === animation || label === animation);
    if (!clip) throw new InvalidInput(animationMessages.notFound({ name: animation }));
    playerIn(get).play(clip.value);
  },
});

export const pause = defineAction({ id: 'animations.pause', when, run: (_, get) => playerIn(get).pause() });

export const toggle = defineAction({
  id: 'animations.toggle',
  when,
  run: (_, get) => (playerIn(get).playing ? playerIn(get).pause() : playerIn(get).play()),
});

export const stop = defineAction({ id: 'animations.stop', when, run: (_, get) => playerIn(get).select(null) });

export const seek = defineAction({
  id: 'animations.seek',
  args: z.object({ seconds: z.number().min(0) }),
  when,
  run({ seconds }, get) {
    const player = playerIn(get);
    if (player.index === null) player.select(0);
    player.pause();
    player.time = seconds;
  },
});
