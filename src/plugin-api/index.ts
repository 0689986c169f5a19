// `plinth/plugin`: what an outside plugin may use, in the browser and on the server alike.
// A test holds it to a snapshot. Services are typed as narrowly as plugins need, so the rest may change.
import type { z } from 'zod';
import type { Matrix } from '../contracts/affine';
import * as core from '../core';
import type { Condition, Disposable, Resolve, Token } from '../core';
import { settingCommand } from '../core/company-setting';
import * as i18n from '../services/i18n';
import type { Translate } from '../services/i18n';
import * as messages from '../services/messages';
import * as preferences from '../services/preferences';
import type * as staging from '../stage';
import * as navigation from '../workbench/kit/navigation';
import type { Selected } from '../workbench/kit/stage-contributions';

export { API_VERSION } from '../contracts/outside-plugin';
export { vectorSchema, type Facts, type Vector } from '../contracts/facts';
export { canEdit, defineAction, defineEdit, defineService, hasModel, token } from '../core';
export type {
  Action,
  Command,
  Condition,
  Disposable,
  Draft,
  Edit,
  KeyBinding,
  Plugin,
  Resolve,
  Service,
  Slice,
  SourceChange,
  Token,
} from '../core';
export { defineColumns, type Columns } from '../contracts/columns';
export { COMPANY_SETTINGS, defineCompanySetting, type CompanySetting } from '../core/company-setting';
export { isAdmin, USER, type User } from '../core/user';
export {
  defineAuditRule,
  type Audited,
  type AuditedVariant,
  type AuditRule,
  type Complaint,
} from '../pipeline/audit/rule';
export { defineBake, type Bake, type BakeContext } from '../pipeline/bake';
export { defineModelFormat, type ModelFile, type ModelFormat, type ReadModel } from '../pipeline/import/model-format';
export { definePreference, type Preference } from '../services/preferences';
export type { Picked, Updater } from '../stage';
export { EDITOR, PORTAL } from '../workbench/kit/contributions';
export type { Button, PageRoute, Panel, PanelRoute, Place, Widget } from '../workbench/kit/contributions';
export type { Finder, Found } from '../workbench/kit/finders';
export { inEditor } from '../workbench/kit/navigation';
export { defineEffect, defineViewer } from './viewer';
export type { PanelContent, SliceViewer, ViewerButton, ViewerContext } from './viewer';
export type { Matrix };

type Parts = 'renderer' | 'canvas' | 'overlay' | 'scene' | 'product' | 'helpers' | 'bounds' | 'sourceToWorld';
type Methods = 'pick' | 'invalidate' | 'reshape' | 'snapshot' | 'addEventListener' | 'removeEventListener';

/** The three.js scene in the viewport or the viewer. It draws only after `invalidate`. */
export interface Stage extends Pick<staging.Stage, Parts | Methods> {
  readonly view: Pick<staging.View, 'camera'>;
}

/** Works in the viewport for as long as that shows a model. */
export type ViewportTool = (stage: Stage, get: Resolve) => Disposable;
/** How a slice shows in 3D. It is built once for each model, in the editor and in the viewer alike. */
export type Effect<T> = (stage: Stage) => staging.Updater<T>;

export function defineSlice<S extends z.ZodObject>(
  slice: core.SliceDefinition<S> & { public?: readonly (keyof z.output<S> & string)[] },
): core.Slice<z.output<S>> {
  return { ...core.defineSlice<S>(slice), outside: true };
}

/** Adds the command that changes each company setting. */
export function definePlugin(plugin: core.Plugin): core.Plugin {
  const { commands = [], companySettings } = plugin;
  return companySettings ? { ...plugin, commands: [...commands, ...companySettings.map(settingCommand)] } : plugin;
}

export function defineViewportTool(tool: ViewportTool): ViewportTool {
  return tool;
}

export const COMMANDS: Token<Pick<core.Commands, 'execute' | 'whyNot' | 'preview' | 'endPreview'>> = core.COMMANDS;
export const WORKSPACE: Token<{
  readonly scene: Pick<core.Scene, 'read' | 'facts' | 'variant'> | undefined;
  readonly writable: boolean;
}> = core.WORKSPACE;
export const I18N: Token<
  Pick<i18n.Translator, 'language' | 'direction' | 'number' | 'date' | 'bytes' | 'size'> & { readonly t: Translate }
> = i18n.I18N;
export const MESSAGES: Token<
  Pick<messages.Messages, 'showError' | 'confirm'> & { show(variant: messages.Snackbar['variant'], text: string): void }
> = messages.MESSAGES;
export const PREFERENCES: Token<Pick<preferences.Preferences, 'get' | 'set'>> = preferences.PREFERENCES;
export const NAVIGATION: Token<Pick<navigation.Navigation, 'arrangement' | 'canGo' | 'go'>> = navigation.NAVIGATION;
/** For a plugin that requires `viewport`. The token is declared again here, since no folder imports a plugin. */
export const VIEWPORT = core.token<{
  readonly stage: Stage | undefined;
  /** What is outlined. */
  readonly selection: readonly Selected[];
  select(selection: readonly Selected[]): void;
}>('viewport');

export const hasStage: Condition = (get) => get(VIEWPORT).stage !== undefined || 'reason.noModel';

/** The column-major matrix from the source's space, where slices store points, to the product's. Observable. */
export function placement(get: Resolve): Matrix {
  const { scene } = get(core.WORKSPACE);
  if (!scene) throw new Error('No model is open');
  return core.placementIn(scene);
}
