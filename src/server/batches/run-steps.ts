// Runs commands on a stored document through the same host, conditions and validation as the workbench.
import type { SceneDocument } from '../../contracts/document';
import type { Finish } from '../../contracts/finish';
import { filesIn, type MacroStep } from '../../contracts/macro';
import { plainMessage } from '../../contracts/message';
import {
  Commands,
  COMMANDS,
  InvalidInput,
  messageOf,
  PluginHost,
  PLUGINS,
  Scene,
  Services,
  WORKSPACE,
  type FactsOf,
} from '../../core';
import type { PluginModels } from '../plugins';
import { DOCUMENT_ACTIONS, FINISHES } from './document-actions';
import type { Plan } from './plan';

export interface Bench {
  plugins: Pick<PluginModels, 'slices' | 'edits'>;
  finishes: readonly Finish[];
}

async function commandsFor(scene: Scene, { plugins: { slices, edits }, finishes }: Bench): Promise<Commands> {
  const services = new Services();
  const host = new PluginHost(services);
  const commands = new Commands(host, services.get, (reason) =>
    plainMessage(`It cannot run on this model (${reason})`),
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
  // An edit that adds, removes or moves variants is meant once.
  if (order() !== listed) return;
  if (scene.document !== before) scene.history.undo();
  await commands.execute(command, { ...args, variant: 'all' });
}

/** The document after the steps, and the uploaded files that their edits named. */
export async function runSteps(
  document: SceneDocument,
  factsOf: FactsOf,
  { steps, everyVariant }: Plan,
  bench: Bench,
): Promise<{ document: SceneDocument; files: string[] }> {
  const scene = new Scene(document, factsOf);
  const commands: Commands = await commandsFor(scene, bench);
  const named: unknown[] = [];
  commands.observe(({ args }) => named.push(args));
  for (const [at, step] of steps.entries()) {
    const spread = everyVariant && commands.find(step.command)?.kind === 'edit' && step.args?.variant === undefined;
    try {
      await (spread ? runOnEveryVariant(commands, scene, step) : commands.execute(step.command, step.args));
    } catch (error) {
      throw new InvalidInput(`Step ${at + 1} (${step.command}): ${messageOf(error)}`, { cause: error });
    }
  }
  const kept = filesIn(scene.document);
  return { document: scene.document, files: filesIn(named).filter((file) => kept.includes(file)) };
}
