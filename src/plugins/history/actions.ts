import { z } from 'zod';
import { canEdit, COMMANDS, defineAction, WORKSPACE, type Action, type Resolve } from '../../core';
import { I18N } from '../../services';
import { argumentsLabel } from '../../workbench/kit';

function step(direction: 'undo' | 'redo', possible: 'canUndo' | 'canRedo'): Action {
  return defineAction({
    id: `history.${direction}`,
    when: [canEdit, (get) => get(WORKSPACE).scene!.history[possible] || `history.${direction}.nothing`],
    run(_, get) {
      const scene = get(WORKSPACE).scene!;
      scene.endPreview();
      scene.history[direction]();
    },
  });
}

export const undo = step('undo', 'canUndo');
export const redo = step('redo', 'canRedo');

/** Step 0 is where the history starts. */
export function describeStep(get: Resolve, position: number): { title: string; detail: string } {
  const { steps } = get(WORKSPACE).scene!.history;
  const { t } = get(I18N);
  const { command: id = 'history.start', args } = steps[position - 1] ?? {};
  const command = get(COMMANDS).find(id);
  return { title: t(id), detail: command ? argumentsLabel(get, command, args) : '' };
}

export const jump = defineAction({
  id: 'history.jump',
  args: z.object({ step: z.int().min(0) }),
  when: [canEdit, (get) => get(WORKSPACE).scene!.history.steps.length > 0 || 'history.empty'],
  current: (get) => ({ step: get(WORKSPACE).scene?.history.position }),
  choices: {
    step: (get) =>
      Array.from({ length: get(WORKSPACE).scene!.history.steps.length + 1 }, (_, value) => {
        const { title, detail } = describeStep(get, value);
        return { value, label: `${value}. ${title}${detail && `: ${detail}`}` };
      }).toReversed(),
  },
  run(args, get) {
    const scene = get(WORKSPACE).scene!;
    scene.endPreview();
    scene.history.jump(args.step);
  },
});

export const show = defineAction({
  id: 'history.show',
  when: [canEdit],
  run: (_, get) => get(COMMANDS).execute('panel.focus', { panel: 'history' }),
});
