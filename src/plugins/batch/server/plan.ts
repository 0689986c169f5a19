// What a batch does to each model: steps that edit its document, and then at most one final action, such as Publish.
import { z } from 'zod';
import type { KeyScope } from '../../../contracts/access';
import { variantsSchema } from '../../../contracts/api/publishing';
import { describeIssues } from '../../../contracts/issues';
import type { Message } from '../../../contracts/message';
import { argumentsOf, InvalidInput } from '../../../core';
import type { OffloadContext } from '../../../server/platform/offload/offloaded';
import { inStep, SAVE_STEP, type ENDINGS, type Macro, type MacroStep } from '../../macros/contract/macro';
import { batchMessages } from './messages';

const SAVE_ARGUMENTS = z.strictObject({ quiet: z.boolean().optional() });

const ENDING_ARGUMENTS: Record<Ending['command'], z.ZodObject> = {
  'publishing.publish': z.strictObject({ variants: variantsSchema.optional() }),
  'publishing.republish': z.strictObject({
    ifChanged: z.boolean().optional(),
    orFirst: z.boolean().optional(),
    pushed: z.boolean().optional(),
    added: variantsSchema.optional(),
  }),
  'publishing.unpublish': z.strictObject({}),
  'library.delete': z.strictObject({}),
};

export interface Ending {
  command: (typeof ENDINGS)[number];
  args?: {
    variants?: number[];
    ifChanged?: boolean;
    /** Also publishes a model that is not live, unless it was unpublished on purpose. */
    orFirst?: boolean;
    /** For `plinth push`: it leaves a live model that has a colleague's changes. */
    pushed?: boolean;
    /** New variants that go live with those that are. */
    added?: number[];
  };
}

export interface Plan {
  steps: MacroStep[];
  ending?: Ending;
  filesFrom?: string[];
  everyVariant?: boolean;
  /** When it was asked for, among the requests to change what is live. */
  turn?: number;
}

/** One model's steps, in place of the plan's. */
export interface OwnPlan {
  steps: MacroStep[];
  /** The steps were worked out from this revision, and may not change another. */
  revision?: number;
  notes?: Message[];
  /** Stored with the model once the steps are saved. */
  imported?: object;
}

/** Checks every step before any model is touched. */
export async function planOf({ steps, filesFrom }: Macro, context: OffloadContext): Promise<Plan> {
  const { edits, actions } = await context.plugins();
  const known = new Map([...edits, ...actions].map((command) => [command.id, command]));
  steps.forEach((step, at) => {
    const command = known.get(step.command);
    const anywhere = command ? argumentsOf(command) : step.command === SAVE_STEP && SAVE_ARGUMENTS;
    const schema = anywhere || ENDING_ARGUMENTS[step.command as Ending['command']];
    if (!schema) throw new InvalidInput(inStep(at, step, batchMessages.unknownCommand()));
    if (!anywhere && at < steps.length - 1) throw new InvalidInput(inStep(at, step, batchMessages.notLast()));
    const { error } = schema.safeParse(step.args ?? {});
    if (error) throw new InvalidInput(inStep(at, step, describeIssues(error.issues)));
  });
  const last = steps.at(-1)!;
  return last.command in ENDING_ARGUMENTS
    ? { steps: steps.slice(0, -1), ending: last as Ending, filesFrom }
    : { steps, filesFrom };
}

/** What an API key needs for a plan. */
export function keyScopesOf({ steps, ending }: Plan, hasOwnSteps: boolean): KeyScope[] {
  const last = ending && (ending.command === 'library.delete' ? 'delete' : 'publish');
  return [...(steps.length || hasOwnSteps ? ['write' as const] : []), ...(last ? [last as KeyScope] : [])];
}
