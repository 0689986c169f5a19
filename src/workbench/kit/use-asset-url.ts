import { useEffect, useState } from 'react';
import { getAsset } from '../../contracts/api/models';
import { API, OPEN_MODEL } from '../../services';
import { useService } from './hooks';

/** A signed address of one of the open model's pictures. Undefined until it has come, and if it does not. */
export function useAssetUrl(file: string | null | undefined): string | undefined {
  const api = useService(API);
  const { id: uuid } = useService(OPEN_MODEL);
  const [found, setFound] = useState<{ file: string; url: string }>();
  useEffect(() => {
    if (!file || !uuid) return undefined;
    const attempt = new AbortController();
    api.call(getAsset, { params: { uuid, file } }, { signal: attempt.signal, background: true }).then(
      ({ url }) => setFound({ file, url }),
      () => undefined,
    );
    return () => attempt.abort();
  }, [api, uuid, file]);
  return found && found.file === file ? found.url : undefined;
}
