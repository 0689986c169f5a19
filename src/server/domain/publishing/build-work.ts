import { compareStructural } from 'mobx';
import type { DraftFinding } from '../../../contracts/audit';
import { MessageError } from '../../../contracts/message';
import type { PresentedSlices } from '../../../contracts/release';
import { offeredOf, orphanedBakes, readSlice } from '../../../core';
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
      if (!byText.has(text)) byText.set(text, { ...finding, variants: [] });
      byText.get(text)!.variants.push(variant.index);
    }
  }
  return [...byText.values()].toSorted(warningsFirst);
}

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
  const built: BuiltVariant[] = [];
  for (const index of indices) {
    const report = (step: string, done: number): void => progress(step, (built.length + done) / indices.length);
    built.push(await buildVariant({ draft, files, slices, bakes, audit, progress: report }, index));
  }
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
