import { findSku } from '../../contracts/api/library';
import { foldCase } from '../../contracts/letter-case';
import type { Message } from '../../contracts/message';
import { skuWarnings } from '../../contracts/messages';
import { holderName } from '../../contracts/model';
import { SESSION } from '../../services';
import { useService } from './hooks';
import { useQuery } from './use-query';

/** Warns of a SKU that a variant of another model has. `except` is the model that it is typed for. */
export function useSkuWarning(sku: string, except?: string): Message | undefined {
  const { company } = useService(SESSION);
  const wanted = findSku.query.safeParse({ sku, except }).data;
  const { data } = useQuery(findSku, company && wanted?.sku ? { params: company, query: wanted } : undefined);
  const [other] = data?.items.filter((holder) => foldCase(holder.sku) === foldCase(sku)) ?? [];
  return other && skuWarnings.shared({ sku, other: holderName(other) });
}
