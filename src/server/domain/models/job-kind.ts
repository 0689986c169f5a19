// What a kind of job tells the library about itself.
import type { Message } from '../../../contracts/message';
import type { ModelRef } from '../../platform/storage-keys';
import type { UploadedFile } from '../uploads/staging';

declare module '../../platform/queue/job-kind' {
  // oxlint-disable-next-line no-unused-vars -- Each declaration of an interface has all its type parameters.
  interface JobKind<P extends ModelRef, R extends WorkResult> {
    /** It goes on when its model is deleted, so that there is a model to restore. */
    survivesDeletion?: boolean;
    /** It may put the model live, so a key needs the right to publish in order to try it again. */
    mayPublish?: boolean;
    /** Why a failed job cannot be tried again. `isKept` says whether the model still has an uploaded file. */
    whyNoRetry?(payload: P, isKept: (file: UploadedFile) => boolean): Message | undefined;
  }
}
