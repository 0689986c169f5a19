import type { Change } from '../../contracts/api/batches';
import type { SceneDocument } from '../../contracts/document';
import type { Facts } from '../../contracts/facts';
import type { Finish } from '../../contracts/finish';
import type { OffloadContext } from '../offload/offloaded';
import { changesBetween } from './changes';
import type { Plan } from './plan';
import { runSteps } from './run-steps';

export interface DocumentEdit {
  document: SceneDocument;
  /** By the source's name. */
  facts: Map<string | undefined, Facts>;
  plan: Plan;
  finishes: readonly Finish[];
}

/** The document after a plan's steps, what they changed, and the uploaded files that they named. */
export async function applyPlan(
  { document: before, facts, plan, finishes }: DocumentEdit,
  context: OffloadContext,
): Promise<{ document: SceneDocument; files: string[]; changes: Change[] }> {
  const plugins = await context.plugins();
  const { document, files } = await runSteps(before, (name) => facts.get(name)!, plan, { plugins, finishes });
  return { document, files, changes: changesBetween(before, document, plugins.slices) };
}
