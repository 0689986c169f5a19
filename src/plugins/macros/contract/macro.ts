import { z } from 'zod';
import { explain, issueMessage } from '../../../contracts/issues';
import { MessageError, toMessage, type Message } from '../../../contracts/message';
import { joined, validationMessages } from '../../../contracts/messages';
import { line } from '../../../contracts/text';
import { macroFormatMessages as messages, stepMessages } from './messages';

export const MAX_STEPS = 500;
const MAX_FAULTS_SHOWN = 5;
export const macroNameSchema = line(100).min(1);

export const stepSchema = z.strictObject({
  command: z
    .string()
    .regex(/^[\w-]+(\.[\w-]+)+$/, explain(messages.commandId))
    .max(100),
  args: z.record(z.string(), z.unknown()).optional(),
});
export type MacroStep = z.infer<typeof stepSchema>;

/** The same in the database, in the editor's JSON and in a file for `plinth run`. */
export const macroSchema = z.strictObject({
  format: z.literal(1, explain(messages.version)),
  name: macroNameSchema,
  steps: z.array(stepSchema).min(1, explain(messages.noSteps)).max(MAX_STEPS),
  /** The models that hold the uploaded files which the steps name, such as a texture. */
  filesFrom: z.array(z.uuid().toLowerCase()).max(20).optional(),
});
export type Macro = z.infer<typeof macroSchema>;

/** The commands that may only be a macro's last step. */
export const ENDINGS = [
  'publishing.publish',
  'publishing.republish',
  'publishing.unpublish',
  'library.delete',
] as const;

export const SAVE_STEP = 'model.save';

/**
 * Besides edits and headless actions, a macro may run only these. The company shares its macros, so one that could run
 * any command would let a member act with the rights of an admin who runs it.
 */
export const MACRO_ACTIONS = {
  anywhere: [SAVE_STEP, 'publishing.publish', 'publishing.unpublish'],
  inBatches: ['library.categorise', 'library.uncategorise', 'publishing.republish', 'library.delete'],
};

/** Says which step a failure belongs to. `index` counts from 0. */
export function inStep(index: number, { command }: MacroStep, cause: Message): Message {
  return stepMessages.failed({ number: index + 1, command, cause });
}

/** Throws an error that says what is wrong, and in which step. */
export function parseMacro(text: string): Macro {
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new MessageError(messages.notJson({ cause: toMessage(error) }), { cause: error });
  }
  const { data, error } = macroSchema.safeParse(json);
  if (data) return data;
  const faults = error.issues.slice(0, MAX_FAULTS_SHOWN).map((issue) => {
    const [first, second, ...rest] = issue.path;
    const isStep = first === 'steps' && typeof second === 'number';
    const place = isStep ? [messages.step({ number: second + 1 }), ...rest.map(String)] : issue.path.map(String);
    return place.reduceRight<Message>((cause, subject) => joined.about({ subject, cause }), issueMessage(issue));
  });
  throw new MessageError(validationMessages.fields({ faults }));
}

/** A macro as JSON, with one step to a line. */
export function writeMacro({ steps, ...head }: Macro): string {
  const inLine = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  const fields = Object.entries(head).flatMap(([name, value]) =>
    value === undefined ? [] : `  "${name}": ${inLine(value)},`,
  );
  return ['{', ...fields, '  "steps": [', steps.map((step) => `    ${inLine(step)}`).join(',\n'), '  ]', '}', ''].join(
    '\n',
  );
}
