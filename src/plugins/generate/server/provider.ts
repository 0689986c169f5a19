// What Plinth needs of an image-to-3D service.
import { MessageError, type Message } from '../../../contracts/message';

export type Progress =
  | { state: 'working' }
  | { state: 'done'; glbUrl: string }
  /** `again` when the provider charged nothing, and the same photo may yet succeed. */
  | { state: 'failed'; cause: Message; again: boolean };

export interface Provider {
  /** Returns the id of the provider's task. */
  start(jpeg: Uint8Array, signal: AbortSignal): Promise<string>;
  progress(task: string, signal: AbortSignal): Promise<Progress>;
}

export class ProviderError extends MessageError {
  constructor(
    detail: Message,
    /** `later`: it did nothing, and may be asked again. `unknown`: it may have acted. `refused`: asking again is no use. */
    readonly outcome: 'later' | 'unknown' | 'refused',
    readonly retryMs = 0,
  ) {
    super(detail);
  }
}
