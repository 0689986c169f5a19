import { describeIssues } from '../../contracts/issues';
import { toMessage, type Message } from '../../contracts/message';
import { argumentsOf, COMMANDS, InvalidInput, isHeadless, type Resolve } from '../../core';
import { API, Handled, I18N, OPEN_MODEL } from '../../services';
import { borrowFiles } from './contract/endpoints';
import { ENDINGS, inStep, MACRO_ACTIONS, SAVE_STEP, type Macro, type MacroStep } from './contract/macro';
import { RECORDER } from './recorder';
import { filesOfStep } from './step-files';

function faultOf(
  get: Resolve,
  { command: id, args = {} }: MacroStep,
  last: boolean,
  replaying: boolean,
): Message | undefined {
  const command = get(COMMANDS).find(id);
  const { message } = get(I18N);
  if (!last && ENDINGS.some((each) => each === id)) return message('macros.notLast');
  if (MACRO_ACTIONS.inBatches.includes(id)) return replaying ? message('macros.batchOnly') : undefined;
  if (!command) return message('macros.noCommand');
  if (!isHeadless(command) && !MACRO_ACTIONS.anywhere.includes(id)) return message('macros.notEdit');
  const { error } = argumentsOf(command).safeParse(args);
  return error && describeIssues(error.issues);
}

/** Throws for the first step that could not run on any model. */
export function checkMacro(get: Resolve, { steps }: Macro, replaying = false): void {
  steps.forEach((step, at) => {
    const fault = faultOf(get, step, at === steps.length - 1, replaying);
    if (fault) throw new InvalidInput(inStep(at, step, fault));
  });
}

/** Makes all of a macro's edits as one undo step named `as`, or none of them. Saving and publishing come after that. */
export async function replay(get: Resolve, macro: Macro, as: string): Promise<void> {
  checkMacro(get, macro, true);
  const model = get(OPEN_MODEL);
  const commands = get(COMMANDS);
  const recorder = get(RECORDER);
  const scene = model.scene!;
  const files = [...new Set(macro.steps.flatMap((step) => filesOfStep(get, step)))];
  const { steps } = macro;
  if (files.length && macro.filesFrom)
    await get(API).call(borrowFiles, { params: { uuid: model.id! }, body: { from: macro.filesFrom, files } });

  const comesAfter = ({ command }: MacroStep): boolean => command === SAVE_STEP || command.startsWith('publishing.');
  async function runAll(after: boolean): Promise<void> {
    for (const [at, step] of steps.entries()) {
      if (model.scene !== scene) throw new Handled(get(I18N).t('error.cancelled'));
      if (comesAfter(step) !== after) continue;
      await commands.execute(step.command, step.args).catch((error: unknown) => {
        throw error instanceof Handled ? error : new InvalidInput(inStep(at, step, toMessage(error)));
      });
    }
  }
  const recorded = recorder.recording?.entries.length ?? 0;
  await scene.history.group(as, () => runAll(false));
  recorder.asOneStep(recorded);
  await runAll(true);
}
