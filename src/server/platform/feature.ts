import type { FastifyInstance } from 'fastify';
import type { Migration } from 'kysely/migration';
import type { Token } from '../../core';
import type { Backend } from './backend';
import type { BackupCheck } from './backup/inspection';
import type { JobKind } from './queue/job-kind';
import type { TaskKind } from './queue/task-kind';
import type { SettingsGroup } from './settings/settings';
import type { SealedColumn } from './storage/sealed-values';

export interface Provision<T = unknown> {
  token: Token<T>;
  value: T;
}

/** What a feature keeps. It holds while the plugin is off too, so that nothing is lost meanwhile. */
export interface Stored {
  /** As `import.meta.glob` gives them. Only ever append: a released migration never changes. */
  migrations?: Record<string, Migration>;
  sealed?: readonly SealedColumn[];
  /** Checks that a backup has the files that its rows name. */
  checkBackup?: BackupCheck;
  /** Services that only read or settle what is stored. */
  provides?: readonly Provision[];
}

/**
 * What a folder adds to the server: the default export of a `feature.ts`, or of a plugin's `server/index.ts`. The domain
 * adds its own kinds of contribution to this interface and to `Stored`.
 */
export interface Feature {
  /** Plugins that must be on for this one to be. */
  requires?: readonly string[];
  settings?: SettingsGroup;
  stored?: Stored;
  /** Services for other plugins. The tokens are in this plugin's `server/api.ts`. */
  provides?: readonly Provision[];
  /** Pages, files and whatever else needs Fastify itself. */
  routes?: readonly ((app: FastifyInstance, backend: Backend) => void | Promise<void>)[];
  /** Each is exported by a `*-job.ts`, where the job process finds it. */
  jobs?: readonly JobKind[];
  tasks?: readonly TaskKind[];
  /** Housekeeping, run at start and every hour, by one process at a time. */
  sweeps?: readonly ((backend: Backend, stopping: AbortSignal) => Promise<void>)[];
}

export function defineFeature(feature: Feature): Feature {
  return feature;
}

export function provide<T>(token: Token<T>, value: NoInfer<T>): Provision {
  return { token, value };
}
