import type { DraftFinding } from '../../../contracts/audit';
import type { Colour } from '../../../contracts/conversion';
import type { SceneDocument } from '../../../contracts/document';
import type { Release } from '../../../contracts/release';
import { orphanedBakes, readListing } from '../../../core';
import { PIPELINE_VERSION } from '../../../pipeline/version';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { offload } from '../../platform/offload/offload';
import type { WorkResult } from '../../platform/queue/job-kind';
import { contentHash, type ModelRef } from '../../platform/storage-keys';
import { storedSettingsOf } from '../companies/plugin-settings';
import { checkScene } from '../models/models-offload';
import { refOf, type ModelRow, type Source } from '../models/records';
import { currentDocument, listingOf } from '../models/scene';
import { currentSource } from '../models/sources';
import { publishMessages } from './messages';
import type { Checked } from './plugin-findings';
import { ruleInputsOf, rulesEditionOf, type RuleInputs } from './rule-changes';

/** Everything that a model's files are made from. */
export interface Draft extends ModelRef {
  name: string;
  source: Source;
  document: SceneDocument;
  /** Equal for drafts that give equal files and findings. */
  stamp: string;
  /** The revision that it was saved as. Absent for unsaved edits. */
  revision?: number;
  /** The variants to build, when not all. */
  variants?: number[];
  ruleInputs?: RuleInputs;
}

export interface BuiltDraft extends WorkResult {
  release: Release;
  findings: DraftFinding[];
  thumbnail: string;
  colours: Colour[];
  checked: Checked;
}

const withSortedKeys = (_key: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export function stampOf(
  { ids, outside }: Backend['plugins'],
  { name, source, document, ruleInputs }: Pick<Draft, 'name' | 'source' | 'document' | 'ruleInputs'>,
): string {
  const plugins = [...ids, ...outside.flatMap(({ edition }) => edition ?? [])];
  const inputs = [PIPELINE_VERSION, plugins, name, source.file, source.conversion, { ...document, retired: undefined }];
  return contentHash(JSON.stringify(ruleInputs ? [...inputs, ruleInputs] : inputs, withSortedKeys));
}

/** The saved draft, or the `unsaved` edits of it. */
export async function draftOf(backend: Backend, row: ModelRow, unsaved?: SceneDocument): Promise<Draft> {
  const { plugins } = backend;
  const document = unsaved ? await offload(backend, checkScene, unsaved) : currentDocument(backend, row);
  const listing = { ...listingOf(row), ...readListing(document, plugins.slices, 0) };
  const name = listing.name || row.name;
  const settings = rulesEditionOf(plugins) ? await storedSettingsOf(backend.database, row.company_id) : {};
  const ruleInputs = ruleInputsOf(plugins, settings, listing.categories);
  const source = await currentSource(backend, row);
  const stamp = stampOf(plugins, { name, source, document, ruleInputs });
  return { ...refOf(row), name, source, document, stamp, ruleInputs, revision: unsaved ? undefined : row.revision };
}

/** Throws unless the draft's files would hold all of its edits. */
export function checkBuildable({ plugins }: Pick<Backend, 'plugins'>, { document }: Draft): void {
  const orphans = orphanedBakes(document, plugins.slices);
  if (orphans.length) throw new HttpError(409, publishMessages.pluginOff({ kinds: orphans }));
}
