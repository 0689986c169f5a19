import { z } from 'zod';
import { canEdit, defineAction, InvalidInput, WORKSPACE, type Action, type Condition, type Resolve } from '../../core';
import { I18N } from '../../services';
import { parts, shownParts } from '../details/model';
import { TOOLS } from '../transform/api';
import { hasStage, VIEWPORT } from '../viewport/api';
import { CHOICE } from './choice';
import { pickOf } from './contract/choose';
import { prepareMessages } from './contract/messages';
import { bySchema, MAX_PICKS, pickSchema, type Pick } from './contract/step';

export const isIdle: Condition = (get) => !get(CHOICE).busy || 'prepare.working';
export const isChoosing: Condition = (get) => get(CHOICE).active || 'prepare.notChoosing';
const hasPieces: Condition = (get) => get(CHOICE).piecesOf !== undefined || 'reason.noModel';
const when = [canEdit, hasStage, hasPieces, isIdle];

/** Begins with the selected part, or else the one with the most triangles. The selection and the gizmo make way. */
function begin(get: Resolve): void {
  const choice = get(CHOICE);
  if (choice.active) return;
  const scene = get(WORKSPACE).scene!;
  const viewport = get(VIEWPORT);
  const tools = get(TOOLS);
  const shown = shownParts(scene.facts, scene.read(parts)).toSorted((a, b) => b.triangles - a.triangles);
  const selected = shown.find(({ key }) => viewport.selection.some(({ part }) => part === key));
  choice.restart({ active: true, part: (selected ?? shown[0])?.key });
  viewport.select([]);
  if (tools.gizmo) tools.choose(tools.gizmo);
}

function add(get: Resolve, part: number, pick: Pick): number {
  const choice = get(CHOICE);
  begin(get);
  if (part === choice.part && choice.picks.length >= MAX_PICKS) throw get(I18N).error('prepare.tooManyPicks');
  choice.pick(part, pick);
  return choice.chosen.size;
}

export const choosePieces = defineAction({
  id: 'prepare.choose',
  args: z.object({ on: z.boolean().optional() }),
  when,
  current: (get) => ({ on: get(CHOICE).active }),
  run: ({ on }, get) => ((on ?? !get(CHOICE).active) ? begin(get) : get(CHOICE).restart({ active: false })),
});

export const chooseBy = defineAction({
  id: 'prepare.chooseBy',
  args: z.object({ by: bySchema }),
  when,
  current: (get) => ({ by: get(CHOICE).by }),
  run({ by }, get) {
    begin(get);
    if (by !== get(CHOICE).by) get(CHOICE).restart({ by });
  },
});

export const drawBoxes = defineAction({
  id: 'prepare.drawBoxes',
  args: z.object({ on: z.boolean().optional() }),
  when: [...when, isChoosing],
  current: (get) => ({ on: get(CHOICE).boxes }),
  run: ({ on }, get) => get(CHOICE).update({ boxes: on ?? !get(CHOICE).boxes }),
});

/** What a click or a box runs. It returns how many pieces are chosen. */
export const pickPieces = defineAction({
  id: 'prepare.pick',
  args: z.object({ part: z.int().min(0), pick: pickSchema }),
  hidden: true,
  when,
  run({ part, pick }, get) {
    if (!get(WORKSPACE).scene!.facts.parts.some(({ key }) => key === part))
      throw new InvalidInput(prepareMessages.noPart({ key: part }));
    return add(get, part, pick);
  },
});

const stepper = (id: string, by: number): Action =>
  defineAction({
    id,
    when,
    run(_, get) {
      const choice = get(CHOICE);
      begin(get);
      const part = choice.part!;
      const { length } = choice.piecesOf!(part, choice.by).list;
      const from = choice.pointed?.part === part ? choice.pointed.piece : by > 0 ? -1 : 0;
      if (length) choice.update({ pointed: { part, piece: (from + by + length) % length, stepped: true } });
    },
  });
export const nextPiece = stepper('prepare.nextPiece', 1);
export const previousPiece = stepper('prepare.previousPiece', -1);

export const togglePiece = defineAction({
  id: 'prepare.togglePiece',
  when: [...when, (get) => get(CHOICE).pointed !== undefined || 'prepare.noPiece'],
  run(_, get) {
    const choice = get(CHOICE);
    const { part, piece } = choice.pointed!;
    const remove = part === choice.part && choice.chosen.has(piece);
    return add(get, part, { ...pickOf(choice.piecesOf!(part, choice.by), piece), ...(remove && { remove }) });
  },
});

export const clearChoice = defineAction({
  id: 'prepare.clear',
  when: [isIdle, (get) => get(CHOICE).chosen.size > 0 || 'prepare.noneChosen'],
  run: (_, get) => get(CHOICE).restart(),
});

export const selectParts = defineAction({
  id: 'prepare.selectParts',
  args: z.object({ parts: z.array(z.int().min(0)) }),
  hidden: true,
  when: [hasStage],
  run({ parts: keys }, get) {
    const selected = get(WORKSPACE).scene!.facts.parts.filter(({ key }) => keys.includes(key));
    get(VIEWPORT).select(selected.map(({ key }) => ({ part: key })));
  },
});
