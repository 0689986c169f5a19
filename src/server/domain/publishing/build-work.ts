import { compareStructural } from 'mobx';
import type { DraftFinding } from '../../../contracts/audit';
import { MessageError } from '../../../contracts/message';
import type { PresentedSlices } from '../../../contracts/release';
import { offeredOf, orphanedBakes, readSlice, variantOf } from '../../../core';
import { warningsFirst } from '../../../pipeline/audit/findings';
import { loadAuditRules, loadBakes, loadPluginModels } from '../../platform/plugins/plugins';
import type { Work } from '../../platform/queue/job-kind';
import { buildVariant, type BuiltVariant } from './build-variant';
import type { BuiltDraft, Draft } from './draft';
import { publishMessages } from './messages';
import { PluginAudit } from './plugin-findings';
import { publicSlicesOf } from './public-slices';

/** A finding that several variants share is listed once. */
function gatherFindings(built: BuiltVariant[]): DraftFinding[] {
  const byText = new Map<string, DraftFinding>();
  for (const { variant, findings } of built) {
    for (const finding of findings) {
      const text = [finding.message, finding.remedy, finding.blockedBy?.code].join();
      byText.getOrInsert(text, { ...finding, variants: [] }).variants.push(variant.index);
    }
  }
  return [...byText.values()].toSorted(warningsFirst);
}

/** Two models of no more triangles than this fit in a job's memory at once. */
const LIGHT_TRIANGLES = 20_000;

/**
 * Whether a variant may start while the pictures of the one before are encoded. Variants of one source may not, since
 * they reuse each other's files.
 */
const mayOverlap = ({ document, source }: Draft, indices: number[]): boolean =>
  source.facts.triangles <= LIGHT_TRIANGLES &&
  new Set(indices.map((index) => variantOf(document, index).source)).size === indices.length;

export const work: Work<Draft, BuiltDraft> = async (draft, { files, plugins, progress }) => {
  const { companyId, modelId, name, document } = draft;
  const [{ slices }, bakes] = await Promise.all([loadPluginModels(plugins), loadBakes(plugins)]);
  const audit = new PluginAudit(await loadAuditRules(plugins), slices, draft);
  // A worker may have a different plugins.json from the server that took the request.
  const [orphan] = orphanedBakes(document, slices);
  if (orphan) throw new MessageError(publishMessages.pluginNotLoaded({ kind: orphan }));

  const shown = slices.filter(({ baked, outside, internal }) => !baked && !outside && !internal);
  const modelWide: PresentedSlices = Object.fromEntries(
    shown
      .filter(({ scope }) => scope === 'model')
      .map((slice) => [slice.key, { plugin: slice.plugin, value: readSlice(document, slice, 0) }]),
  );
  // A variant also has its own copy of a model-wide slice that it shows differently.
  const slicesIn = ({ present }: BuiltVariant): PresentedSlices =>
    Object.fromEntries(
      shown
        .map((slice) => [slice.key, { plugin: slice.plugin, value: present(slice) }] as const)
        .filter(([key, own]) => !compareStructural(own, modelWide[key])),
    );

  const indices = offeredOf(document).filter((index) => draft.variants?.includes(index) ?? true);
  const building: Promise<BuiltVariant>[] = [];
  for (const [at, index] of indices.entries()) {
    const report = (step: string, done: number): void => progress(step, (at + done) / indices.length);
    await new Promise((resolve, reject) => {
      const onDrawn = mayOverlap(draft, indices) ? () => resolve(undefined) : undefined;
      const variant = buildVariant({ draft, files, slices, bakes, audit, progress: report, onDrawn }, index);
      building.push(variant);
      variant.then(resolve, reject);
    });
  }
  const built = await Promise.all(building);
  const variants = built.map((each) => ({
    ...each.variant,
    slices: slicesIn(each),
    publicSlices: publicSlicesOf(slices, each.present),
  }));
  const { size } = variants[0]!;
  const { thumbnail } = built[0]!;
  const warnings = new Map(built.flatMap((variant) => variant.warnings).map((warning) => [warning.message, warning]));
  return {
    release: { format: 1, companyId, modelId, name, size, slices: modelWide, variants },
    findings: gatherFindings(built),
    checked: audit.checked,
    thumbnail,
    colours: [...new Set(built.flatMap(({ colours }) => colours))],
    warnings: [...warnings.values()],
  };
};
