import type { JobKind } from '../../platform/queue/job-kind';
import { recordBuild } from './builds';
import type { BuiltDraft, Draft } from './draft';

/** Makes a draft's files for a preview, a review link or the audit. Publishing that draft then has nothing left to make. */
export const buildJob: JobKind<Draft, BuiltDraft> = {
  name: 'build',
  priority: 'preview',
  loadWork: () => import('./build-work'),
  finish: recordBuild,
};

/** The same build, started in the background. */
export const auditJob: JobKind<Draft, BuiltDraft> = { ...buildJob, name: 'audit', priority: 'background' };
