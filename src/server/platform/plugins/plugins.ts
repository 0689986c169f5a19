import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { z } from 'zod';
import { SHIPPED_FORMATS, type Format } from '../../../contracts/formats';
import { MessageError, toMessage, type Message } from '../../../contracts/message';
import type { OutsidePlugin } from '../../../contracts/outside-plugin';
import { ALL_SHIPPED, isFolder, pluginListSchema } from '../../../contracts/plugin-list';
import { isHeadless, messageOf, validate, type Action, type Edit, type Slice } from '../../../core';
import type { AuditRule } from '../../../pipeline/audit/rule';
import type { Bake } from '../../../pipeline/bake';
import { log } from '../monitoring/log';
import { PACKAGE_ROOT } from '../package-root';
import { addTranslations } from '../translate';
import { declarationsIn, withFormats, type Declarations } from './declarations';
import { outsidePluginMessages } from './messages';
import { didYouMean, unknownKey } from './misspelling';
import { loadNodeEntry } from './node-entry';
import {
  checkApi,
  readBrowserFiles,
  readJson,
  readManifest,
  readViewerFile,
  type BrowserFiles,
  type ViewerFile,
} from './plugin-folder';
import { SHIPPED_MODELS } from './shipped-models';

const BAKES = import.meta.glob<Bake>('../../../plugins/*/bake.ts', { import: 'default' });
/** The plugins that this build has. The package's own list cannot tell, since it may be the one with the mistake. */
const BUILT_IN = Object.keys(import.meta.glob('../../../plugins/*/index.ts')).map((path) => basename(dirname(path)));

/** An outside plugin has either a fault or its files. */
export interface Outside extends Omit<OutsidePlugin, 'base' | 'definitions'> {
  /** Its folder's name, by which it is known when even its id cannot be read. */
  folder: string;
  browser?: BrowserFiles;
  viewer?: ViewerFile;
  /** Changes with its Node entry. */
  edition?: string;
}

/** The server's share of the plugins in `plugins.json`. */
export interface PluginModels extends Declarations {
  /** Of those that ship with Plinth. */
  ids: string[];
  outside: Outside[];
  /** The ids, and the folders of the outside plugins that loaded: what a job process needs to load the same. */
  listed: string[];
  slices: (Slice & { plugin: string })[];
  /** The same definitions that the workbench runs. */
  edits: (Edit & { plugin: string })[];
  actions: Action[];
  /** Those that ship, then those of outside plugins. */
  formats: Format[];
}

/** A misspelt key or id would otherwise switch a plugin on or off in silence. */
async function readList(path: string): Promise<z.infer<typeof pluginListSchema>> {
  const json = await readJson(path);
  const keys = Object.keys(pluginListSchema.shape);
  const key = unknownKey(json, keys);
  if (key !== undefined)
    throw new Error(
      `${path}: "${key}" is not a key.${didYouMean(key, keys) || ' The keys are "plugins" and "without".'}`,
    );

  const list = validate(pluginListSchema, json, path);
  const id = list.plugins.find((entry) => entry !== ALL_SHIPPED && !isFolder(entry) && !BUILT_IN.includes(entry));
  if (id === undefined) return list;
  const hint = existsSync(join(dirname(path), id, 'package.json'))
    ? ` Did you mean the folder "./${id}"?`
    : didYouMean(id, BUILT_IN);
  throw new Error(`${path}: "plugins" names "${id}", which is not among the plugins that ship.${hint}`);
}

/** Ids, and the absolute folders of outside plugins. */
export async function readPluginList(path: string): Promise<string[]> {
  const { plugins, without } = await readList(path);
  const shipped = plugins.includes(ALL_SHIPPED) ? await shippedPlugins() : [];
  const listed = plugins.flatMap((entry) => {
    if (entry === ALL_SHIPPED) return shipped;
    return isFolder(entry) ? resolve(dirname(path), entry.replaceAll('\\', '/')) : entry;
  });
  const stray = without.find((id) => !listed.includes(id));
  if (stray && BUILT_IN.includes(stray))
    throw new Error(`${path}: "without" names "${stray}", which "plugins" does not list.`);
  if (stray)
    throw new Error(
      `${path}: "without" names "${stray}", which is not among the plugins that ship.${didYouMean(stray, BUILT_IN)}`,
    );
  return [...new Set(listed)].filter((entry) => !without.includes(entry));
}

export async function shippedPlugins(): Promise<string[]> {
  return (await readList(join(PACKAGE_ROOT, 'plugins.json'))).plugins;
}

function addModel(models: PluginModels, plugin: string, model: Record<string, unknown> = {}): void {
  const exported = [...new Set(Object.values(model))] as (Slice | Edit | Action | undefined)[];
  const slices = exported.filter((item) => item?.kind === 'slice');
  const edits = exported.filter((item) => item?.kind === 'edit');
  const taken =
    models.slices.find(({ key }) => slices.some((slice) => slice.key === key)) ??
    models.edits.find(({ id }) => edits.some((edit) => edit.id === id));
  if (taken)
    throw new MessageError(
      outsidePluginMessages.nameTaken({ name: 'key' in taken ? taken.key : taken.id, plugin: taken.plugin }),
    );
  models.slices.push(...slices.map((slice) => ({ ...slice, plugin })));
  models.edits.push(...edits.map((edit) => ({ ...edit, plugin })));
  models.actions.push(...exported.filter((item) => item?.kind === 'action').filter(isHeadless));
}

/** Users see a plugin's fault, so it names the folder without the server's path to it. */
function withoutPath(message: Message, folder: string): Message {
  return JSON.parse(JSON.stringify(message), (_, value: unknown) =>
    typeof value === 'string' ? value.replaceAll(folder, basename(folder)) : value,
  ) as Message;
}

async function addOutside(models: PluginModels, folder: string): Promise<void> {
  const outside: Outside = { id: `./${basename(folder)}`, folder: basename(folder), version: '', description: '' };
  const ids = [...models.ids, ...models.outside.map(({ id }) => id), 'workbench'];
  models.outside.push(outside);
  try {
    const { plinth, ...about } = await readManifest(folder);
    if (ids.includes(plinth.id)) throw new MessageError(outsidePluginMessages.idTaken({ id: plinth.id }));
    Object.assign(outside, about, { id: plinth.id });
    checkApi(plinth.api);
    const browser = await readBrowserFiles(folder);
    const viewer = await readViewerFile(folder);
    const { model, edition, bakes, rules, formats: ownFormats } = await loadNodeEntry(folder);
    const formats = withFormats(models.formats, ownFormats);
    const { companySettings, columns } = declarationsIn(plinth.id, model, models);
    addModel(models, plinth.id, model);
    models.formats = formats;
    models.companySettings.push(...companySettings);
    models.columns.push(...columns);
    for (const { strings = {} } of rules) addTranslations(strings);
    const onServer = {
      bakes: bakes.map(({ slice }) => slice.key),
      rules: rules.map(({ id }) => id),
      blocking: rules.filter((rule) => rule.blocksPublish).map(({ id }) => id),
      settings: companySettings.map(({ key }) => key),
    };
    Object.assign(outside, { browser, viewer, edition, onServer });
    models.listed.push(folder);
  } catch (error) {
    log.error({ folder }, `The plugin "${outside.id}" did not load: ${messageOf(error)}`);
    outside.fault = withoutPath(toMessage(error), folder);
  }
}

/** A plugin whose model cannot be added is reported and counts as off, so its stored slices are kept untouched. */
export async function loadPluginModels(listed: string[]): Promise<PluginModels> {
  const ids = listed.filter((entry) => !isFolder(entry));
  const models: PluginModels = {
    ids,
    outside: [],
    listed: [...ids],
    slices: [],
    edits: [],
    actions: [],
    formats: [...SHIPPED_FORMATS],
    companySettings: [],
    columns: [],
  };
  for (const plugin of ids) {
    try {
      addModel(models, plugin, SHIPPED_MODELS.get(plugin));
    } catch (error) {
      log.error(`The plugin "${plugin}" did not load: ${messageOf(error)}`);
    }
  }
  for (const folder of listed.filter(isFolder)) await addOutside(models, folder);
  return models;
}

/** An outside plugin's step has the edition of its code, so that files made by an earlier one are not used again. */
export type LoadedBake = Bake & { edition?: string };

/** Throws when a plugin's steps do not load, since files without them would be wrong. */
export async function loadBakes(listed: string[]): Promise<LoadedBake[]> {
  const bakes = await Promise.all(
    listed.map(async (entry) =>
      isFolder(entry)
        ? (await loadNodeEntry(entry)).bakes
        : ((await BAKES[`../../../plugins/${entry}/bake.ts`]?.()) ?? []),
    ),
  );
  return bakes.flat().toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));
}

export type LoadedRule = AuditRule & { plugin: string };

export async function loadAuditRules(listed: string[]): Promise<LoadedRule[]> {
  const entries = await Promise.all(listed.filter(isFolder).map(loadNodeEntry));
  return entries.flatMap(({ id, rules }) => rules.map((rule) => ({ ...rule, plugin: id })));
}
