import { defineMessages } from '../../../contracts/define-messages';

export const libraryMessages = defineMessages('library', {
  notInBin: 'There is no such model among the deleted ones',
  modelDeleted: 'The model was deleted',
  noFailedJob: 'This model has no failed job to try again',
  retryNeedsPlugin: 'This job cannot be tried again while its plugin is switched off.',
  invalidCursor: 'lastIndexKey: not a key that this route gave',
});
