// Runs commands on a stored document through the same host, conditions and validation as the workbench.
import type { SceneDocument } from '../../../contracts/document';
import { toMessage } from '../../../contracts/message';
import {
  Commands,
  COMMANDS,
  defaultVariantOf,
  filesOfDocument,
  InvalidInput,
  PluginHost,
  PLUGINS,
  Scene,
  Services,
  WORKSPACE,
  type Command,
  type FactsOf,
} from '../../../core';
import { COMPANY_SETTINGS, readSetting, type StoredSettings } from '../../../core/company-setting';
import { USER, type User } from '../../../core/user';
import type { PluginModels } from '../../../server/platform/plugins/plugins';
import { findFinishes, type Finish } from '../../finishes/contract/finish';
import { FINISH_SOURCE } from '../../finishes/model';
import { inStep, SAVE_STEP, type MacroStep } from '../../macros/contract/macro';
import { batchMessages } from './messages';
import type { Plan } from './plan';

export interface BatchContext {
  plugins: Pick<PluginModels, 'slices' | 'edits' | 'actions'>;
  finishes: readonly Finish[];
  /** The member who started the batch. */
  user: User;
  companySettings: StoredSettings;
}

async function commandsFor(
  scene: Scene,
  { plugins: { slices, edits, actions }, finishes, user, companySettings }: BatchContext,
): Promise<Commands> {
  const services = new Services();
  const host = new PluginHost(services);
  // A condition gives a key of its plugin's texts, which only the workbench can translate.
  const commands = new Commands(host, services.get, (key) =>
    batchMessages.cannotRun({ reason: { code: key, values: {}, message: key } }),
  );
  services.provide(WORKSPACE, { scene, writable: true, unattended: true });
  services.provide(PLUGINS, host);
  services.provide(COMMANDS, commands);
  services.provide(USER, { current: user });
  services.provide(COMPANY_SETTINGS, { read: (setting) => readSetting(setting, companySettings) });
  // Their files are copied once all the steps have run.
  services.provide(FINISH_SOURCE, {
    lend: async (wanted) => findFinishes(finishes, wanted, batchMessages.unknownFinish),
  });
  const plugin = { id: 'batch', slices, commands: [...edits, ...actions] };
  await host.load([{ id: plugin.id, load: async () => plugin }]);
  if (host.faults[0]) throw new Error(host.faults[0].message);
  return commands;
}

const takesVariant = (command: Command | undefined): boolean =>
  command !== undefined && (command.kind === 'edit' || 'variant' in command.args.shape);

async function runOnEveryVariant(commands: Commands, scene: Scene, { command, args }: MacroStep): Promise<void> {
  const before = scene.document;
  const order = (): string => String(scene.document.variants.map(({ index }) => index));
  const listed = order();
  await commands.execute(command, args);
  // An edit that adds, removes or moves variants must run only once.
  if (order() !== listed) return;
  if (scene.document !== before) scene.history.undo();
  await commands.execute(command, { ...args, variant: 'all' });
}

/** The document after the steps, and the uploaded files that they brought into it. */
export async function runSteps(
  document: SceneDocument,
  factsOf: FactsOf,
  { steps, everyVariant }: Plan,
  context: BatchContext,
): Promise<{ document: SceneDocument; files: string[] }> {
  const scene = new Scene(document, factsOf, {
    variant: defaultVariantOf(document),
    slices: () => context.plugins.slices,
  });
  const commands = await commandsFor(scene, context);
  for (const [at, step] of steps.entries()) {
    // A batch saves once, at the end.
    if (step.command === SAVE_STEP) continue;
    const onEveryVariant =
      everyVariant && takesVariant(commands.find(step.command)) && step.args?.variant === undefined;
    try {
      await (onEveryVariant ? runOnEveryVariant(commands, scene, step) : commands.execute(step.command, step.args));
    } catch (error) {
      throw new InvalidInput(inStep(at, step, toMessage(error)), { cause: error });
    }
  }
  const had = new Set(filesOfDocument(document, context.plugins.slices));
  const files = filesOfDocument(scene.document, context.plugins.slices).filter((file) => !had.has(file));
  return { document: scene.document, files };
}
