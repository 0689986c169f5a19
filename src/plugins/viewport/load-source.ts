import { getAsset, type SourceFacts } from '../../contracts/api/models';
import type { Api } from '../../services';
import type { Model, Stage } from '../../stage';

export interface Loaded {
  model: Model;
  fileUrl: Stage['fileUrl'];
}

/** Fetches and parses one of a model's sources. three.js loads in parallel the first time. */
export async function loadSource(
  api: Api,
  uuid: string,
  source: SourceFacts,
  signal?: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Loaded> {
  const fileUrl = async (file: string): Promise<string> =>
    (await api.call(getAsset, { params: { uuid, file } }, { background: true })).url;
  const [{ parseModel, disposeModel }, { piecesOf }, glb] = await Promise.all([
    import('../../stage'),
    import('../../stage/parts'),
    fileUrl(source.editorFile ?? source.file).then((url) =>
      api.request<ArrayBuffer>({
        url,
        responseType: 'arraybuffer',
        signal,
        onDownloadProgress: ({ progress = 0 }) => onProgress?.(progress),
      }),
    ),
  ]);
  const model = await parseModel(glb);
  if (signal?.aborted) disposeModel(model);
  signal?.throwIfAborted();
  piecesOf(model);
  return { model, fileUrl };
}
