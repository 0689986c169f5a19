// Runs commands on a stored document through the same host, conditions and validation as the workbench.
import type { SceneDocument } from '../../../contracts/document';
import { toMessage } from '../../../contracts/message';
import {
  Commands,
  COMMANDS,
  defaultVariantOf,
  InvalidInput,
  PluginHost,
  PLUGINS,
  Scene,
  Services,
  WORKSPACE,
  type FactsOf,
} from '../../../core';
import type { PluginModels } from '../../../server/platform/plugins/plugins';
import type { Finish } from '../../finishes/contract/finish';
import { filesIn, inStep, type MacroStep } from '../../macros/contract/macro';
import { DOCUMENT_ACTIONS, FINISHES } from './document-actions';
import { batchMessages } from './messages';
import type { Plan } from './plan';

export interface BatchContext {
  plugins: Pick<PluginModels, 'slices' | 'edits'>;
  finishes: readonly Finish[];
}

async function commandsFor(scene: Scene, { plugins: { slices, edits }, finishes }: BatchContext): Promise<Commands> {
  const services = new Services();
  const host = new PluginHost(services);
  // A condition gives a key of its plugin's texts, which only the workbench can translate.
  const commands = new Commands(host, services.get, (key) =>
    batchMessages.cannotRun({ reason: { code: key, values: {}, message: key } }),
  );
  services.provide(WORKSPACE, { scene, writable: true });
  services.provide(PLUGINS, host);
  services.provide(COMMANDS, commands);
  services.provide(FINISHES, finishes);
  const plugin = { id: 'batch', slices, commands: [...edits, ...DOCUMENT_ACTIONS] };
  await host.load([{ id: plugin.id, load: async () => plugin }]);
  if (host.faults[0]) throw new Error(host.faults[0].message);
  return commands;
}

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

/** The document after the steps, and the uploaded files that their edits named. */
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
  const named: unknown[] = [];
  commands.observe(({ args }) => named.push(args));
  for (const [at, step] of steps.entries()) {
    const onEveryVariant =
      everyVariant &&
      (commands.find(step.command)?.kind === 'edit' || step.command === 'finishes.apply') &&
      step.args?.variant === undefined;
    try {
      await (onEveryVariant ? runOnEveryVariant(commands, scene, step) : commands.execute(step.command, step.args));
    } catch (error) {
      throw new InvalidInput(inStep(at, step, toMessage(error)), { cause: error });
    }
  }
  const kept = filesIn(scene.document);
  return { document: scene.document, files: filesIn(named).filter((file) => kept.includes(file)) };
}
