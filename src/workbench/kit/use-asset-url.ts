import { getAsset } from '../../contracts/api/models';
import { OPEN_MODEL } from '../../services';
import { useService } from './hooks';
import { useQuery } from './use-query';

/** A signed address of one of the open model's pictures. Undefined while it loads, and if that fails. */
export function useAssetUrl(file: string | null | undefined): string | undefined {
  const { id: uuid } = useService(OPEN_MODEL);
  // Each answer is signed anew, so polling would only load the same picture again.
  return useQuery(getAsset, file && uuid ? { params: { uuid, file } } : undefined, { poll: () => false }).data?.url;
}
