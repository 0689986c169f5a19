import { HttpError } from '../../../server/platform/errors/http-error';
import { generationMessages } from './messages';

const MAX_WAITING = 8;

/** A queue for work on photos, which take much memory to read. It answers 429 while it is full. */
export function oneAtATime(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (work) => {
    if (waiting >= MAX_WAITING) throw new HttpError(429, generationMessages.tooManyPreviews());
    waiting++;
    const result = last.then(work).finally(() => waiting--);
    last = result.catch(() => undefined);
    return result;
  };
}
