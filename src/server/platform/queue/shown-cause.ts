import { toMessage, type Message } from '../../../contracts/message';
import { isSystemError } from '../../../pipeline/refusal';
import { jobMessages } from './messages';

/** What users read of a failure. The system's own errors name the server's folders, so they are for its log alone. */
export const shownCause = (error: unknown): Message =>
  isSystemError(error) ? jobMessages.internal() : toMessage(error);
