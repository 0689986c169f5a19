import type { OffloadContext } from '../offload/offloaded';
import { entriesOf } from './entries';
import { writeRows } from './sheet';
import type { StoredModel } from './stored';

export async function rowsOf(models: StoredModel[], { plugins }: OffloadContext): Promise<string> {
  return writeRows(entriesOf(models, await plugins()));
}
