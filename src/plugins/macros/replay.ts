import { borrowFiles } from '../../contracts/api/macros';
import { ENDINGS, filesIn, MACRO_ACTIONS, type Macro, type MacroStep } from '../../contracts/macro';
import { argumentsOf, COMMANDS, InvalidInput, messageOf, validate, type Resolve } from '../../core';
import { API, Handled, I18N, OPEN_MODEL } from '../../services';
import { RECORDER } from './recorder';

function faultOf(
  get: Resolve,
  { command: id, args = {} }: MacroStep,
  last: boolean,
  replaying: boolean,
): string | undefined {
  const command = get(COMMANDS).find(id);
  const { t } = get(I18N);
  if (!last && ENDINGS.some((each) => each === id)) return t('macros.notLast');
  if (MACRO_ACTIONS.inBatches.includes(id)) return replaying ? t('macros.batchOnly') : undefined;
  if (!command) return t('macros.noCommand');
  if (command.kind === 'action' && !MACRO_ACTIONS.anywhere.includes(id)) return t('macros.notEdit');
  try {
    return void validate(argumentsOf(command), args, 'args');
  } catch (error) {
    return messageOf(error);
  }
}

function inStep(get: Resolve, { steps }: Macro, at: number, cause: string): Error {
  const { t } = get(I18N);
  return new InvalidInput(t('macros.inStep', { number: at + 1, command: steps[at]!.command, cause }));
}

/** Throws for the first step that could not run on any model. */
export function checkMacro(get: Resolve, macro: Macro, replaying = false): void {
  macro.steps.forEach((step, at) => {
    const fault = faultOf(get, step, at === macro.steps.length - 1, replaying);
    if (fault) throw inStep(get, macro, at, fault);
  });
}

/** Makes all of a macro's edits as one undo step named `as`, or none of them. Saving and publishing come after that. */
export async function replay(get: Resolve, macro: Macro, as: string): Promise<void> {
  checkMacro(get, macro, true);
  const model = get(OPEN_MODEL);
  const commands = get(COMMANDS);
  const recorder = get(RECORDER);
  const scene = model.scene!;
  const files = filesIn(macro.steps);
  const { steps } = macro;
  if (files.length && macro.filesFrom)
    await get(API).call(borrowFiles, { params: { uuid: model.id! }, body: { from: macro.filesFrom, files } });

  const comesAfter = ({ command }: MacroStep): boolean => command === 'model.save' || command.startsWith('publishing.');
  async function runAll(after: boolean): Promise<void> {
    for (const [at, step] of steps.entries()) {
      if (model.scene !== scene) throw new Handled(get(I18N).t('error.cancelled'));
      if (comesAfter(step) !== after) continue;
      await commands.execute(step.command, step.args).catch((error: unknown) => {
        throw error instanceof Handled ? error : inStep(get, macro, at, messageOf(error));
      });
    }
  }
  const recorded = recorder.recording?.entries.length ?? 0;
  await scene.history.group(as, () => runAll(false));
  recorder.asOneStep(recorded);
  await runAll(true);
}
