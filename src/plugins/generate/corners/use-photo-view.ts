import { useEffect, useState } from 'react';
import { toMessage, type Message } from '../../../contracts/message';
import { API, SESSION } from '../../../services';
import { useService } from '../../../workbench/kit';
import { definedFields } from '../contract/generation';
import { getPhotoView, type PhotoRef, type PhotoView } from '../contract/photo-view';

interface Answer {
  view?: PhotoView;
  error?: Message;
}

/** Fetches a photo once, and again when `version` changes. It is no query, since those poll and a photo is large. */
export function usePhotoView(
  { upload, modelId, path, id }: PhotoRef,
  size: 'thumbnail' | 'large',
  version?: string,
): Answer {
  const api = useService(API);
  const { companyId } = useService(SESSION);
  const [answer, setAnswer] = useState<Answer & { key: string }>();
  const key = JSON.stringify([upload, modelId, path, id, version]);
  useEffect(() => {
    const request = new AbortController();
    const { signal } = request;
    const query = definedFields({ upload, modelId, path, id, size });
    api.call(getPhotoView, { params: { companyId }, query }, { signal, background: true }).then(
      (view) => signal.aborted || setAnswer({ key, view }),
      (error: unknown) => signal.aborted || setAnswer({ key, error: toMessage(error) }),
    );
    return () => request.abort();
  }, [api, companyId, upload, modelId, path, id, size, key]);
  return answer?.key === key ? answer : {};
}
