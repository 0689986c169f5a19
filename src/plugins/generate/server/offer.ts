import { KINDS, type Kind } from '../contract/generation';
import type { Message } from '../../../contracts/message';
import type { Backend } from '../../../server/platform/backend';
import { CREDITS } from '../../billing/server/api';
import { generationMessages } from './messages';

type Needs = Pick<Backend, 'settings' | 'features'>;

/** Credits for one product, whatever its sizes. Rugs and wall art are free on a server that sells no credits. */
export function priceOf({ settings, features }: Needs, kind: Kind): number {
  return kind === 'furniture' || features.find(CREDITS)?.areSold(settings) ? settings.PLINTH_GENERATION_CREDITS : 0;
}

/** Furniture needs a provider, which the operator pays. So it is not given away while credits are not counted. */
export function whyNotMade(needs: Needs, kind: Kind): Message | undefined {
  if (kind === 'furniture' && !needs.settings.PLINTH_MESHY_KEY) return generationMessages.noProvider();
  return priceOf(needs, kind) && !needs.features.find(CREDITS) ? generationMessages.noCredits() : undefined;
}

/** The price of each kind that this server can make. */
export function offeredPrices(needs: Needs): Partial<Record<Kind, number>> {
  const offered = KINDS.filter((kind) => !whyNotMade(needs, kind));
  return Object.fromEntries(offered.map((kind) => [kind, priceOf(needs, kind)]));
}
