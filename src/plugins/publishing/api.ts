import { buildDraft } from '../../contracts/api/publishing';
import type { SceneDocument } from '../../contracts/document';
import type { Job } from '../../contracts/job';
import type { Api, Queries } from '../../services';

/** Has the server make a document's files, without saving or publishing it. Resolves with the build's stamp. */
export async function build(
  api: Api,
  queries: Queries,
  uuid: string,
  document: SceneDocument,
  onProgress: (job: Job) => void,
): Promise<string> {
  const { stamp, jobId } = await api.call(buildDraft, { params: { uuid }, body: { document } });
  if (jobId) await queries.finishJob(jobId, onProgress);
  return stamp;
}
