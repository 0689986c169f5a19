import { z } from 'zod';
import type { ReleasedKey } from '../../contracts/release';
import { canEdit, defineEdit, defineSlice, InvalidInput, WORKSPACE, type Condition } from '../../core';
import { animationMessages } from './messages';

const schema = z.object({
  /** The animation for the viewer and the AR files. "auto" and "none" both rest, but "auto" has a play button. */
  animationKey: z.union([z.int().min(0), z.enum(['auto', 'none'])]),
  animationAutoplay: z.boolean(),
  animationLoop: z.boolean(),
  animationSpeed: z.number().min(0.1).max(4).meta({ step: 0.05 }),
});
export type Animation = z.infer<typeof schema>;

export const animation = defineSlice({
  key: 'animation' satisfies ReleasedKey<Animation>,
  scope: 'variant',
  schema,
  defaults: { animationKey: 'auto', animationAutoplay: true, animationLoop: true, animationSpeed: 1 },
  // The AR files show what the viewer shows when left alone. Neither AR viewer can wait for a tap, or play only once.
  ar({ animationKey, animationAutoplay, animationLoop, animationSpeed }) {
    if (typeof animationKey !== 'number') return {};
    if (!animationAutoplay) return { animation: animationKey, heldAt: 'start' };
    if (!animationLoop) return { animation: animationKey, heldAt: 'end' };
    return { animation: animationKey, speed: animationSpeed };
  },
  carryOver(value, { from, to, lose }) {
    const chosen = from.animations.find(({ key }) => key === value.animationKey);
    if (!chosen) return value;
    const named = to.animations.filter(({ name }) => name === chosen.name);
    const match = named.find(({ key }) => key === chosen.key) ?? named[0];
    if (!match) lose('animations.lost', chosen.name || String(chosen.key + 1));
    return { ...value, animationKey: match?.key ?? ('auto' as const) };
  },
});

export const hasAnimations: Condition = (get) =>
  Boolean(get(WORKSPACE).scene?.facts.animations.length) || 'animations.none';

export const set = defineEdit({
  id: 'animations.set',
  args: schema.partial(),
  when: [canEdit, hasAnimations],
  together: [animation],
  edit(draft, args, { animations }) {
    if (typeof args.animationKey === 'number' && !animations[args.animationKey])
      throw new InvalidInput(animationMessages.outOfRange({ index: args.animationKey, total: animations.length }));
    Object.assign(draft(animation), args);
  },
});
