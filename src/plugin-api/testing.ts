// `plinth/plugin/testing`: a plugin's commands and data under Node, with no browser or server.
import type { Document } from '@gltf-transform/core';
import { columnsOf } from '../contracts/column-cells';
import type { Columns } from '../contracts/columns';
import { transformPoint, type Matrix } from '../contracts/affine';
import type { Facts, Vector } from '../contracts/facts';
import {
  Commands,
  COMMANDS,
  emptyDocument,
  PluginHost,
  PLUGINS,
  placementIn,
  readListing,
  readSettings,
  Scene,
  Services,
  WORKSPACE,
} from '../core';
import type { Edit, Fields, Plugin, Resolve, Slice } from '../core';
import { auditedVariantOf } from '../core/audited-product';
import { COMPANY_SETTINGS, SAVE_COMPANY_SETTING } from '../core/company-setting';
import { USER, type User } from '../core/user';
import type { Audited, AuditRule, Complaint } from '../pipeline/audit/rule';
import { I18N, Translator } from '../services/i18n';
import { Messages, MESSAGES } from '../services/messages';
import { NAVIGATION, PREFERENCES, VIEWPORT } from '.';
import {
  companySettingsInMemory,
  navigationInEditor,
  preferencesInMemory,
  TEST_USER,
  viewportWithoutStage,
} from './test-services';

const MODELS = import.meta.glob<Record<string, unknown>>('../plugins/*/model.ts');
const ENGLISH = import.meta.glob<Record<string, string>>('../{plugins/*,workbench/builtin}/locales/en.json', {
  import: 'default',
});

const METRE_CUBE: Facts = {
  bounds: { min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] },
  size: [1, 1, 1],
  triangles: 12,
  textures: 0,
  materials: [],
  parts: [],
  groups: [],
  animations: [],
  materialVariants: [],
};

export interface TestEditor {
  /** Checks conditions and arguments as the workbench does, and rejects with the reason. */
  execute(id: string, args?: object): Promise<unknown>;
  read<T extends Fields>(slice: Slice<T>): T;
  /** The settings of the variant on screen, Plinth's own included, as `model.inspect` names them. */
  settings(): Record<string, unknown>;
  /** Gets a service, as an action does. `VIEWPORT` has a selection, but no stage. */
  get: Resolve;
  undo(): void;
  redo(): void;
  /** The texts of the snackbars on screen. */
  messages(): string[];
  /** Answers the question that `MESSAGES.confirm` has on screen. */
  answer(accepted: boolean): void;
  /** The paths that `NAVIGATION` went to. */
  visited(): string[];
  /** Changes who `USER` is. At first it is an admin called Test User. */
  actAs(user: Partial<User>): void;
  /** What rules find in the variant on screen, by their ids. A rule that reads the glTF needs `model`. */
  audit(rules: AuditRule | readonly AuditRule[], model?: Document): Promise<Record<string, Complaint>>;
  /** The cells that the catalogue's export has for the variant on screen, by header. */
  exportRow(columns: Columns): Record<string, string | number | null>;
  /** Reads cells as the catalogue's import does, and runs the columns' edit. Rejects with the reason. */
  importRow(columns: Columns, cells: Record<string, string>): Promise<void>;
}

/** The slices and edits of the plugins that ship with Plinth. */
function builtIns(): Promise<Plugin[]> {
  return Promise.all(
    Object.entries(MODELS).map(async ([path, load]) => {
      const exported = [...new Set(Object.values(await load()))] as (Slice | Edit | undefined)[];
      return {
        id: path.split('/').at(-2)!,
        slices: exported.filter((item) => item?.kind === 'slice'),
        commands: exported.filter((item) => item?.kind === 'edit'),
      };
    }),
  );
}

/** The size of the source's box once it is placed. */
function placedSize({ bounds: { min, max } }: Facts, placement: Matrix): Vector {
  const corners = Array.from({ length: 8 }, (_, corner) =>
    transformPoint(placement, min.map((low, axis) => (corner & (1 << axis) ? max[axis]! : low)) as Vector),
  );
  const along = (axis: number): number[] => corners.map((corner) => corner[axis]!);
  return [0, 1, 2].map((axis) => Math.max(...along(axis)) - Math.min(...along(axis))) as Vector;
}

function auditedIn(scene: Scene, setting: Audited['setting'], model?: Document): Audited {
  const { document, slices, variant, facts } = scene;
  const { name = '', categories = [] } = readListing(document, slices, variant);
  return {
    ...auditedVariantOf(document, slices, variant),
    name,
    categories,
    setting,
    facts,
    size: placedSize(facts, placementIn(scene)),
    model: async () => model ?? Promise.reject(new Error('The rule reads the glTF. Pass one to audit().')),
  };
}

/** Starts a plugin beside Plinth's own edits, on an open model: a cube of one metre unless `facts` say otherwise. */
export async function testEditor(plugin: Plugin, facts: Partial<Facts> = {}): Promise<TestEditor> {
  const services = new Services();
  const host = new PluginHost(services);
  const i18n = new Translator();
  const messages = new Messages();
  const scene = new Scene(emptyDocument(), () => ({ ...METRE_CUBE, ...facts }), { slices: () => host.all('slices') });
  const commands = new Commands(host, services.get, i18n.message);
  services.provide(PLUGINS, host);
  services.provide(I18N, i18n);
  services.provide(MESSAGES, messages);
  services.provide(WORKSPACE, { scene, writable: true });
  services.provide(COMMANDS, commands);
  const visited: string[] = [];
  services.provide(NAVIGATION, navigationInEditor(visited));
  services.provide(PREFERENCES, preferencesInMemory());
  services.provide(VIEWPORT, viewportWithoutStage());
  const user = { current: TEST_USER };
  const settings = companySettingsInMemory();
  services.provide(USER, user);
  services.provide(COMPANY_SETTINGS, settings);
  services.provide(SAVE_COMPANY_SETTING, settings.save);
  const english = await Promise.all(Object.values(ENGLISH).map((load) => load()));
  i18n.load([...english.map((en) => ({ en })), plugin.strings ?? {}]);

  // A required plugin that has no edits here is an empty one.
  const all: Plugin[] = [...(plugin.requires ?? []).map((id) => ({ id })), ...(await builtIns()), plugin];
  const plugins = [...new Map(all.map((each) => [each.id, each])).values()];
  await host.load(plugins.map((each) => ({ id: each.id, load: async () => each })));
  if (host.faults[0]) throw new Error(`The plugin "${plugin.id}" failed: ${host.faults[0].message}`);
  return {
    execute: (id, args) => commands.execute(id, args),
    read: (slice) => scene.read(slice),
    settings: () => readSettings(scene.document, scene.slices, scene.variant),
    get: services.get,
    undo: () => scene.history.undo(),
    redo: () => scene.history.redo(),
    messages: () => messages.snackbars.map(({ message }) => i18n.t(message)),
    answer: (accepted) => messages.answer(accepted),
    visited: () => [...visited],
    actAs: (given) => void (user.current = { ...TEST_USER, ...given }),
    async audit(rules, model) {
      const audited = auditedIn(scene, settings.read, model);
      const found = await Promise.all([rules].flat().map(async (rule) => [rule.id, await rule.check(audited)]));
      return Object.fromEntries(found.filter(([, complaint]) => complaint));
    },
    exportRow: (columns) =>
      Object.fromEntries(
        columnsOf(plugin.id, columns).map(({ title, slice, field, write }) => [title, write(scene.read(slice)[field])]),
      ),
    async importRow(columns, cells) {
      const all = columnsOf(plugin.id, columns);
      const args = Object.entries(cells).map(([header, cell]) => {
        const column = all.find(({ headers }) => headers.includes(header));
        if (!column) throw new Error(`No column has the header "${header}"`);
        return [column.field, column.read(cell.trim(), scene.read(column.slice)[column.field], false)];
      });
      await commands.execute(columns.edit.id, Object.fromEntries(args));
    },
  };
}
