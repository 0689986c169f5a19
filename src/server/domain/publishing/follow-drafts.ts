// Keeps each model's count of audit warnings, and what its review links show, in step with its saved draft.
import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { InvalidInput } from '../../../core';
import type { Backend } from '../../platform/backend';
import { unlessTaken } from '../../platform/database/locks';
import { HttpError } from '../../platform/errors/http-error';
import { log, logFailure } from '../../platform/monitoring/log';
import type { Priority } from '../../platform/queue/priority';
import { busyModelIds, isIdle } from '../models/model-jobs';
import { findModel, type ModelRow } from '../models/records';
import { auditJob } from './build-job';
import { reuseBuild } from './builds';
import { draftOf } from './draft';
import { startBuild } from './start-build';

const POLL_MS = 3000;
const BATCH = 20;

/** Models that were saved since their last audit, and have no job under way. The latest come first. */
function staleModels(backend: Backend) {
  return backend.database
    .selectFrom('models')
    .select(['id as modelId', 'company_id as companyId'])
    .where('deleted_at', 'is', null)
    .where('source', 'is not', null)
    .where('id', 'not in', sql<string>`${busyModelIds(backend)}`)
    .whereRef('updated_at', '>=', 'audited_at')
    .orderBy('updated_at', 'desc')
    .limit(BATCH)
    .execute();
}

/**
 * Undefined when the build has to wait. A reviewer may be looking, so that build starts at once. Any other is enqueued
 * only when the company is idle and no job is queued, so that a large catalogue does not fill the queue.
 */
async function priorityOf(backend: Backend, row: ModelRow): Promise<Priority | undefined> {
  const { database, settings } = backend;
  const review = database
    .selectFrom('review_links')
    .select('token')
    .where('model_id', '=', row.id)
    .where('stamp', 'is', null)
    .where('expires_at', '>', Date.now());
  if (await review.executeTakeFirst()) return 'preview';
  const settled = Date.now() - row.updated_at >= settings.PLINTH_AUDIT_SECONDS * 1000;
  return settled && (await isIdle(backend, row.company_id)) ? 'background' : undefined;
}

/** Returns false when the build has to wait. A draft that cannot be built is not tried again until it changes. */
async function catchUp(backend: Backend, row: ModelRow): Promise<boolean> {
  try {
    const draft = await draftOf(backend, row);
    if (await reuseBuild(backend.database, draft)) return true;
    const priority = await priorityOf(backend, row);
    if (!priority) return false;
    await startBuild(backend, auditJob, draft, undefined, priority);
  } catch (error) {
    if (!(error instanceof HttpError || error instanceof InvalidInput))
      log.error({ err: error }, 'A draft was not built');
  }
  return true;
}

async function followOnce(backend: Backend): Promise<void> {
  const { database } = backend;
  const started = Date.now();
  for (const model of await staleModels(backend)) {
    const row = await findModel(database, model);
    if (!row || !(await catchUp(backend, row))) continue;
    await database
      .updateTable('models')
      .set({ audited_at: started })
      .where('id', '=', row.id)
      .where('revision', '=', row.revision)
      // A rule or a company setting may have changed meanwhile.
      .where('audited_at', '=', row.audited_at)
      .execute();
  }
}

export function followDrafts(app: FastifyInstance, backend: Backend): void {
  let round: Promise<unknown> | undefined;
  const start = (): void =>
    void (round ??= unlessTaken(backend.database, 'follow drafts', () => followOnce(backend))
      .catch(logFailure('Drafts were not followed'))
      .finally(() => (round = undefined)));
  const timer = setInterval(start, POLL_MS).unref();
  app.addHook('onClose', async () => {
    clearInterval(timer);
    await round;
  });
}
