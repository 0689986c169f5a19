// `plinth/plugin/testing`: a plugin's commands and data under Node, with no browser or server.
import type { Facts } from '../contracts/facts';
import { Commands, COMMANDS, emptyDocument, PluginHost, PLUGINS, Scene, Services, WORKSPACE } from '../core';
import type { Fields, Plugin, Slice } from '../core';
import { I18N, Translator } from '../services/i18n';
import { Messages, MESSAGES } from '../services/messages';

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
  undo(): void;
  redo(): void;
  /** The texts of the snackbars on screen. */
  messages(): string[];
}

/** Starts a plugin on an open model, which is a cube of one metre unless `facts` say otherwise. */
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
  i18n.load([plugin.strings ?? {}]);

  // Required plugins are replaced by empty ones.
  const plugins = [...(plugin.requires ?? []).map((id) => ({ id })), plugin];
  await host.load(plugins.map((each) => ({ id: each.id, load: async () => each })));
  if (host.faults[0]) throw new Error(`The plugin "${plugin.id}" failed: ${host.faults[0].message}`);
  return {
    execute: (id, args) => commands.execute(id, args),
    read: (slice) => scene.read(slice),
    undo: () => scene.history.undo(),
    redo: () => scene.history.redo(),
    messages: () => messages.snackbars.map(({ message }) => i18n.t(message)),
  };
}
