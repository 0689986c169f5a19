import { z } from 'zod';
import { layoutNodeSchema, type Layout } from '../../contracts/layout';
import { defineAction, type Choice, type Condition, type KeyBinding, type Resolve } from '../../core';
import { I18N } from '../../services';
import { inDock, SIDES } from '../kit/docking';
import { NARROW } from '../kit/hooks';
import { DOCK } from './service';

const CHANGES = { wider: 'right', narrower: 'left', taller: 'down', shorter: 'up' } as const;

const isWide: Condition = () => !matchMedia(NARROW).matches || 'reason.narrow';
const choicesOf = (get: Resolve, ids: string[]): Choice[] =>
  ids.map((value) => ({ value, label: get(I18N).t(`panel.${value}`) }));
const ofAnyPanel = {
  args: z.object({ panel: z.string() }),
  when: [inDock],
  choices: {
    panel: (get: Resolve) =>
      choicesOf(
        get,
        get(DOCK).panels.map(({ id }) => id),
      ),
  },
};
const panel = z.string().optional();
const ofOpenPanel = {
  args: z.object({ panel }),
  when: [inDock],
  choices: { panel: (get: Resolve) => choicesOf(get, get(DOCK).openPanels) },
};
const towards = { ...ofOpenPanel, args: z.object({ side: z.enum(SIDES), panel }), when: [inDock, isWide] };
const meant = (get: Resolve, args: { panel?: string }): string => args.panel ?? get(DOCK).current ?? '';

export const openPanel = defineAction({
  id: 'panel.open',
  ...ofAnyPanel,
  run: (args, get) => get(DOCK).open(args.panel),
});

const focusPanel = defineAction({ id: 'panel.focus', ...ofAnyPanel, run: (args, get) => get(DOCK).focus(args.panel) });

export const closePanel = defineAction({
  id: 'panel.close',
  ...ofOpenPanel,
  run: (args, get) => get(DOCK).close(meant(get, args)),
});

export const maximisePanel = defineAction({
  id: 'panel.maximise',
  ...ofOpenPanel,
  run: (args, get) => get(DOCK).toggleMaximised(meant(get, args)),
});

const focusNext = defineAction({ id: 'panel.next', when: [inDock], run: (_, get) => get(DOCK).focusStack(1) });
const focusPrevious = defineAction({ id: 'panel.previous', when: [inDock], run: (_, get) => get(DOCK).focusStack(-1) });
const nextTab = defineAction({ id: 'panel.nextTab', when: [inDock], run: (_, get) => get(DOCK).focusTab(1) });
const previousTab = defineAction({ id: 'panel.previousTab', when: [inDock], run: (_, get) => get(DOCK).focusTab(-1) });

const focusBeside = defineAction({
  id: 'panel.focusBeside',
  ...towards,
  run: (args, get) => get(DOCK).focusBeside(meant(get, args), args.side),
});

const move = defineAction({
  id: 'panel.move',
  ...towards,
  run: (args, get) => get(DOCK).move(meant(get, args), args.side),
});

const split = defineAction({
  id: 'panel.split',
  ...towards,
  run: (args, get) => get(DOCK).split(meant(get, args), args.side),
});

const resize = defineAction({
  id: 'panel.resize',
  ...towards,
  args: z.object({ change: z.enum(Object.keys(CHANGES) as (keyof typeof CHANGES)[]), panel }),
  run: (args, get) => get(DOCK).resize(meant(get, args), CHANGES[args.change]),
});

export const resetLayout = defineAction({ id: 'layout.reset', when: [inDock], run: (_, get) => get(DOCK).reset() });

/** Runs at the end of a drag. With `arrangement` it opens a named layout, and returns the unavailable panels. */
export const setLayout = defineAction({
  id: 'layout.set',
  args: z.object({
    root: z.custom<Layout>((root) => layoutNodeSchema.nullable().safeParse(root).success, 'Must be a layout'),
    arrangement: z.string().optional(),
  }),
  hidden: true,
  when: [inDock],
  run: ({ root, arrangement }, get) => (arrangement ? get(DOCK).adopt(root, arrangement) : get(DOCK).rearrange(root)),
});

export const dockCommands = [
  openPanel,
  focusPanel,
  closePanel,
  maximisePanel,
  focusNext,
  focusPrevious,
  nextTab,
  previousTab,
  focusBeside,
  move,
  split,
  resize,
  resetLayout,
  setLayout,
];

const KEYS: KeyBinding[] = [
  { key: 'f6', command: focusNext, whileTyping: true },
  { key: 'shift+f6', command: focusPrevious, whileTyping: true },
  { key: 'alt+pagedown', command: nextTab },
  { key: 'alt+pageup', command: previousTab },
  { key: 'alt+m', command: maximisePanel },
  { key: 'alt+w', command: closePanel },
  { key: 'mod+j p', command: focusPanel },
  { key: 'mod+j 0', command: resetLayout },
  ...SIDES.map((side) => ({ key: `alt+shift+${side}`, command: focusBeside, args: { side } })),
  ...SIDES.map((side) => ({ key: `mod+j ${side}`, command: move, args: { side } })),
  ...SIDES.map((side) => ({ key: `mod+j shift+${side}`, command: split, args: { side } })),
  ...Object.entries(CHANGES).map(([change, side]) => ({ key: `mod+shift+${side}`, command: resize, args: { change } })),
];

export const dockKeys = KEYS.map((binding) => ({ ...binding, when: inDock }));
