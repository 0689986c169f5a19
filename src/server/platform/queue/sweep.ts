import type { Backend } from '../backend';

const KEPT_MS = 30 * 86_400_000;

/** Deletes the jobs that ended, and the tasks that failed, over a month ago. */
export async function sweepJobs({ database }: Backend): Promise<void> {
  const before = Date.now() - KEPT_MS;
  // A model that was never converted needs its job, to try again.
  const unconverted = database.selectFrom('models').select('id').where('source', 'is', null);
  await database
    .deleteFrom('jobs')
    .where('state', 'in', ['done', 'failed'])
    .where('created_at', '<', before)
    .where('model_id', 'not in', unconverted)
    .execute();
  await database.deleteFrom('tasks').where('state', '=', 'failed').where('run_at', '<', before).execute();
}
