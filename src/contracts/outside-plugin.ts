// What `plinth plugin build`, the server and the workbench agree on about a plugin that is built outside Plinth.
import { z } from 'zod';
import { explain } from './issues';
import type { Message } from './message';
import { manifestMessages as messages } from './outside-plugin/messages';
import { pluginIdSchema } from './plugin-list';

/** Of `plinth/plugin`. An addition raises the second number, and a break the first. */
export const API_VERSION = '1.1';

/** A plugin's `package.json`. */
export const manifestSchema = z.object({
  version: z.string().default(''),
  /** The title in the plugins panel. A package made for API 1.0 may hold anything here. */
  displayName: z.string().optional().catch(undefined),
  description: z.string().default(''),
  plinth: z.object(
    {
      id: pluginIdSchema,
      api: z.string().regex(
        /^\d+\.\d+$/,
        explain(() => messages.apiVersion({ example: API_VERSION })),
      ),
    },
    explain(messages.missing),
  ),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Why a plugin that was written for the API `wanted` cannot run on the one `offered`; undefined when it can. */
export function apiMismatch(wanted: string, offered = API_VERSION): Message | undefined {
  const [major = 0, minor = 0] = wanted.split('.').map(Number);
  const [ownMajor = 0, ownMinor = 0] = offered.split('.').map(Number);
  if (major === ownMajor && minor <= ownMinor) return undefined;
  return (major < ownMajor ? messages.apiTooOld : messages.apiTooNew)({ wanted, offered });
}

/** What a plugin's build leaves out, because Plinth hands over its own instance. */
export const SHARED_IN_BROWSER = [
  'plinth/plugin',
  'plinth/plugin/ui',
  'zod',
  'mobx',
  'mobx-react-lite',
  'react',
  'react/jsx-runtime',
  'react-dom',
  '@fluentui/react-components',
  '@griffel/react',
  'three',
] as const;
export const SHARED_IN_NODE = [
  'plinth/plugin',
  'zod',
  'mobx',
  'three',
  '@gltf-transform/core',
  '@gltf-transform/extensions',
  '@gltf-transform/functions',
  'sharp',
] as const;

/** Where a build puts its files, in the plugin's folder. The browser's entry is `ENTRY` in its folder. */
export const BUILT = { browser: 'dist/browser', node: 'dist/node.mjs', viewer: 'dist/viewer.js' };
export const ENTRY = './index.js';
/** The first line of a viewer half that needs the engine with all of three.js. */
export const NEEDS_THREE = '// Needs three.js\n';

/** A chunk of a plugin, as CommonJS in a function. Many fit in one file, and none runs until it is asked for. */
export interface ModuleDefinition {
  /** Shared packages, and other chunks as `./NAME`. */
  needs: string[];
  run(module: { exports: unknown }, exports: unknown, require: (name: string) => unknown): void;
}

/** The default export of every built file, by `./NAME`. */
export type ModuleDefinitions = Record<string, ModuleDefinition>;
export const FILE_START = 'export default ';

/** The workbench gets all outside plugins in one file, as a list of these. */
export interface OutsidePlugin {
  id: string;
  version: string;
  displayName?: string;
  description: string;
  /** Why the server could not load it. It then has no code. */
  fault?: Message;
  /** The names of what its Node entry adds. */
  onServer?: { bakes: string[]; rules: string[]; blocking: string[]; settings: string[] };
  /** Where its lazy chunks are. */
  base?: string;
  definitions?: ModuleDefinitions;
}
