// The commands that change a mesh. A job makes a further source, and the document switches to it in one undo step.
import { z } from 'zod';
import { FIRST_SOURCE } from '../../contracts/document';
import type { PartFacts } from '../../contracts/facts';
import { canEdit, COMMANDS, defineAction, InvalidInput, type Fields, type Resolve } from '../../core';
import { API, I18N, MESSAGES, OPEN_MODEL, PROGRESS, QUERIES } from '../../services';
import { partChoices, partLabel } from '../details/api';
import { keysOn, materials } from '../materials/model';
import { VIEWPORT } from '../viewport/api';
import { CHOICE } from './choice';
import { isIdle } from './choose-actions';
import { prepareSource } from './contract/endpoints';
import { prepareMessages } from './contract/messages';
import { bySchema, partNameSchema, picksSchema, type By, type Pick, type Step } from './contract/step';
import { partsArgument, partsNamed } from './model';
import { selectedPart } from './selection';
import { switchSource } from './switch-source';

/** Returns the parts that are new, or nothing if the model was closed or given another source meanwhile. */
async function prepare(get: Resolve, command: string, args: Fields, steps: Step[]): Promise<PartFacts[] | undefined> {
  const model = get(OPEN_MODEL);
  const scene = model.scene!;
  const choice = get(CHOICE);
  const i18n = get(I18N);
  const from = { name: scene.source, facts: scene.facts };
  let added: PartFacts[] | undefined;
  async function edit(): Promise<void> {
    const body = { from: from.name ?? FIRST_SOURCE, steps };
    const { source, jobId } = await get(API).call(prepareSource, { params: { uuid: model.id! }, body });
    if (jobId) await get(QUERIES).finishJob(jobId);
    if (model.scene === scene) await model.refreshSources();
    if (model.scene !== scene) return;
    const to = { name: source, facts: scene.factsOf(source) };
    const alike = steps.every(({ action }) => action !== 'flip');
    const { document, losses } = switchSource(scene.document, scene.slices, from, to, alike);
    if (document === scene.document) throw i18n.error('prepare.overtaken');
    scene.replace(command, document, args);
    added = to.facts.parts.filter(({ key }) => !from.facts.parts.some((old) => old.key === key));
    for (const lost of new Set(losses.map((loss) => i18n.t(loss.what, { name: loss.name }))))
      get(MESSAGES).show('warning', lost);
  }
  choice.update({ busy: true });
  try {
    await get(PROGRESS).track(model.editing(edit()));
    await model.loaded();
  } finally {
    choice.update({ busy: false });
  }
  return model.scene === scene ? added : undefined;
}

const ofPieces = z.object({ part: partsArgument, by: bySchema.optional(), picks: picksSchema.optional() });

/** What a command acts on: its own arguments, or else the pieces that are chosen, or else the selected parts. */
function targetOf(get: Resolve, args: z.output<typeof ofPieces>): { parts: PartFacts[]; by: By; picks?: Pick[] } {
  const { facts } = get(OPEN_MODEL).scene!;
  const { active, part, by, picks } = get(CHOICE);
  const chosenPart = facts.parts.filter(({ key }) => active && key === part);
  if (args.part === undefined && !args.picks && chosenPart.length)
    return { parts: chosenPart, by: picks.length ? by : (args.by ?? by), picks: picks.length ? [...picks] : undefined };
  // A part with others below it is also a group, and then stands for itself.
  const named = partsNamed(facts, args.part ?? selectedPart(get));
  const own = named.filter(({ key, parent }) => key === parent);
  const isOne = own.length === 1 && named.every(({ parent }) => parent === own[0]!.key);
  return { parts: isOne ? own : named, by: args.by ?? 'pieces', picks: args.picks };
}

function onlyOne([part, ...others]: PartFacts[]): PartFacts {
  if (others.length) throw new InvalidInput(prepareMessages.onePartRequired());
  return part!;
}

const common = { when: [canEdit, isIdle], choices: { part: partChoices } };
const resultOf = (added: PartFacts[] = []) => added.map(({ key, name }) => ({ part: key, name }));

export const split = defineAction({
  id: 'prepare.split',
  args: z.object({ name: partNameSchema }).extend(ofPieces.shape),
  ...common,
  async run({ name, ...args }, get) {
    const { parts, by, picks } = targetOf(get, args);
    if (!picks) throw get(I18N).error('prepare.noneChosen');
    const added = await prepare(get, 'prepare.split', { name }, [
      { action: 'split', part: onlyOne(parts).key, by, picks, name },
    ]);
    const [part] = added ?? [];
    if (!part || !get(OPEN_MODEL).scene!.facts.parts.includes(part)) return resultOf(added);
    get(MESSAGES).show('success', get(I18N).t('prepare.splitDone', { name: part.name }));
    // Its material is most likely what the user changes next.
    const select = get(COMMANDS).find('materials.select');
    if (select)
      await get(COMMANDS).execute(select, { material: keysOn(part, get(OPEN_MODEL).scene!.read(materials))[0] });
    get(VIEWPORT).select([{ part: part.key }]);
    return resultOf(added);
  },
});

export const splitAll = defineAction({
  id: 'prepare.splitAll',
  args: ofPieces.omit({ picks: true }),
  ...common,
  async run(args, get) {
    const { parts, by } = targetOf(get, args);
    const part = onlyOne(parts);
    const name =
      partLabel(get, part)
        .replace(/\p{Cc}/gu, ' ')
        .slice(0, 90)
        .trim() || String(part.key + 1);
    const added = await prepare(get, 'prepare.splitAll', {}, [
      { action: 'splitAll', part: part.key, by: args.by ?? by, name },
    ]);
    if (added) get(MESSAGES).show('success', get(I18N).t('prepare.splitAllDone', { parts: added.length + 1 }));
    return resultOf(added);
  },
});

export const flip = defineAction({
  id: 'prepare.flip',
  args: ofPieces,
  ...common,
  async run(args, get) {
    const { parts, by, picks } = targetOf(get, args);
    const steps = (picks ? [onlyOne(parts)] : parts).map(({ key }): Step => ({ action: 'flip', part: key, by, picks }));
    if (await prepare(get, 'prepare.flip', {}, steps)) get(MESSAGES).show('success', get(I18N).t('prepare.flipDone'));
  },
});
