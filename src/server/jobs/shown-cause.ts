import { messageOf } from '../../core';
import { isSystemError } from '../../pipeline/refusal';

/** What users read of a failure. The system's own errors name the server's folders, so they are for its log alone. */
export const shownCause = (error: unknown): string =>
  isSystemError(error) ? 'Something went wrong on the server. Its log has the cause.' : messageOf(error);
