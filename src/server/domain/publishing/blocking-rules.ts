// The audit rules that block Publish. They fail closed: what they have not passed does not go live.
import type { FastifyInstance } from 'fastify';
import type { DraftFinding } from '../../../contracts/audit';
import type { Message } from '../../../contracts/message';
import type { Release } from '../../../contracts/release';
import { isEqual } from '../../../core';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { readFact, writeFact } from '../../platform/database/installation';
import type { PluginModels } from '../../platform/plugins/plugins';
import { storedSettingsOf } from '../companies/plugin-settings';
import { findingsOfBuild } from './builds';
import type { BuiltDraft, Draft } from './draft';
import { publishMessages } from './messages';
import { BROKEN_RULE } from './plugin-findings';
import { keptManifest } from './releases';

const MAX_CAUSES = 5;

const loadedBlocking = ({ outside }: PluginModels): PluginModels['outside'] =>
  outside.filter(({ onServer }) => onServer?.blocking?.length);

const remembered = async (database: Database): Promise<Record<string, string>> =>
  JSON.parse((await readFact(database, 'blocking-plugins')) ?? '{}') as Record<string, string>;

/** Runs as a server starts. A plugin that fails to load cannot say that it blocks, so it is known from its last load. */
export async function rememberBlockingPlugins(_: FastifyInstance, { database, plugins }: Backend): Promise<void> {
  const before = await remembered(database);
  const failed = Object.entries(before).filter(([folder, id]) =>
    plugins.outside.some((each) => each.fault && (each.folder === folder || each.id === id)),
  );
  const now = Object.fromEntries([...failed, ...loadedBlocking(plugins).map(({ folder, id }) => [folder, id])]);
  if (!isEqual(before, now)) await writeFact(database, 'blocking-plugins', JSON.stringify(now));
}

/** The ids of the plugins whose rules every release must pass. */
export async function blockingPlugins(database: Database, plugins: PluginModels): Promise<string[]> {
  return [...new Set([...Object.values(await remembered(database)), ...loadedBlocking(plugins).map(({ id }) => id)])];
}

/** Why nothing can be published, if the rules of a plugin that blocks are not among those that `ran`. */
export async function rulesOff(
  database: Database,
  plugins: PluginModels,
  ran = loadedBlocking(plugins).map(({ id }) => id),
): Promise<Message | undefined> {
  const missing = (await blockingPlugins(database, plugins)).filter((id) => !ran.includes(id));
  return missing.length ? publishMessages.rulesOff({ plugins: missing }) : undefined;
}

/** Names each rule that blocks one of the `chosen` variants, and why. */
export function blockedMessage(findings: DraftFinding[], release: Release, chosen: number[]): Message | undefined {
  const causes = findings.flatMap(({ blockedBy: rule, code, values, message, remedyDetail: remedy, variants }) => {
    const blocked = release.variants.filter(({ index }) => variants.includes(index) && chosen.includes(index));
    if (!rule || !blocked.length) return [];
    const about = { rule, cause: { code, values, message }, remedy };
    if (blocked.length === chosen.length) return publishMessages.ruleFailed(about);
    const names = blocked.map(({ index, name, sku }) => name || sku || publishMessages.variant({ index }));
    return publishMessages.ruleFailedIn({ ...about, variants: names });
  });
  return causes.length ? publishMessages.blocked({ causes: causes.slice(0, MAX_CAUSES) }) : undefined;
}

/** What is known before the job runs. A rule that threw gets another try. */
export async function knownRefusal(
  database: Database,
  plugins: PluginModels,
  draft: Draft,
  chosen: number[],
): Promise<Message | undefined> {
  const off = await rulesOff(database, plugins);
  if (off || !loadedBlocking(plugins).length) return off;
  const findings = (await findingsOfBuild(database, draft))?.filter(({ rule }) => rule !== BROKEN_RULE) ?? [];
  const release = await keptManifest(database, draft.modelId, draft.stamp);
  return release && blockedMessage(findings, release, chosen);
}

/** Why the build's findings cannot be relied on. Call it with the company locked. */
export async function uncheckedRefusal(
  transaction: Database,
  plugins: PluginModels,
  companyId: string,
  { checked }: BuiltDraft,
): Promise<Message | undefined> {
  const off = await rulesOff(transaction, plugins, checked.plugins);
  const read = Object.entries(checked.settings);
  if (off || !read.length) return off;
  const now = await storedSettingsOf(transaction, companyId);
  return read.every(([key, fields]) => isEqual(fields, now[key] ?? {})) ? undefined : publishMessages.settingChanged();
}
