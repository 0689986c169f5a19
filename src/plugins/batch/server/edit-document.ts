import { compareStructural } from 'mobx';
import type { SceneDocument } from '../../../contracts/document';
import type { Facts } from '../../../contracts/facts';
import { defaultVariantOf, offeredOf, type FactsOf } from '../../../core';
import type { OffloadContext } from '../../../server/platform/offload/offloaded';
import type { Change } from '../contract';
import { changesBetween } from './changes';
import type { Plan } from './plan';
import { runSteps, type BatchContext } from './run-steps';

export interface DocumentEdit extends Omit<BatchContext, 'plugins'> {
  document: SceneDocument;
  /** By the source's name. */
  facts: Map<string | undefined, Facts>;
  plan: Plan;
}

export interface EditedDocument {
  document: SceneDocument;
  /** The uploaded files that the steps brought into it. */
  files: string[];
  changes: Change[];
  /** The variants that the steps would also have changed, had they gone to every variant. */
  left: number[];
}

export async function applyPlan(
  { document: before, facts, plan, ...given }: DocumentEdit,
  context: OffloadContext,
): Promise<EditedDocument> {
  const plugins = await context.plugins();
  const factsOf: FactsOf = (name) => facts.get(name)!;
  const { document, files } = await runSteps(before, factsOf, plan, { ...given, plugins });
  const changes = changesBetween(before, document, plugins.slices, factsOf);
  if (plan.everyVariant || before.variants.length < 2) return { document, files, changes, left: [] };

  const everywhere = await runSteps(before, factsOf, { ...plan, everyVariant: true }, { ...given, plugins }).catch(
    () => undefined,
  );
  const entryIn = ({ variants }: SceneDocument, index: number): unknown =>
    variants.find((variant) => variant.index === index);
  // Where a step does not fit some variant, all the others count as left.
  const left = offeredOf(before).filter((index) =>
    everywhere
      ? !compareStructural(entryIn(document, index), entryIn(everywhere.document, index))
      : index !== defaultVariantOf(before),
  );
  return { document, files, changes, left };
}
