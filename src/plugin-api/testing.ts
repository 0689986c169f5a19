// `plinth/plugin/testing`: a plugin's commands and data under Node, with no browser or server.
import type { Facts } from '../contracts/facts';
import {
  Commands,
  COMMANDS,
  emptyDocument,
  PluginHost,
  PLUGINS,
  readSettings,
  Scene,
  Services,
  WORKSPACE,
} from '../core';
import type { Edit, Fields, Plugin, Resolve, Slice } from '../core';
import { I18N, Translator } from '../services/i18n';
import { Messages, MESSAGES } from '../services/messages';
import { NAVIGATION, PREFERENCES, VIEWPORT } from '.';
import { navigationInEditor, preferencesInMemory, viewportWithoutStage } from './test-services';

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
  };
}
