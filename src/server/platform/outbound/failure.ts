import type { Message } from '../../../contracts/message';
import { HttpError } from '../errors/http-error';
import type { outboundMessages } from './messages';

export type OutboundReason = keyof typeof outboundMessages;

const TRANSIENT: readonly OutboundReason[] = ['unreachable', 'timeout'];

/** A request that was refused or did not complete. A response with an error status is not an `OutboundError`. */
export class OutboundError extends HttpError {
  readonly reason: OutboundReason;
  /** Whether the same request may work later. */
  readonly transient: boolean;

  /** `detail` is one of `outboundMessages`. */
  constructor(detail: Message) {
    const reason = detail.code.replace('outbound.', '') as OutboundReason;
    const transient = TRANSIENT.includes(reason);
    super(transient ? 502 : 400, detail);
    this.reason = reason;
    this.transient = transient;
  }
}
