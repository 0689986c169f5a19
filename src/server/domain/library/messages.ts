import { defineMessages } from '../../../contracts/define-messages';

export const libraryMessages = defineMessages('library', {
  notInBin: 'There is no such model among the deleted ones',
  modelDeleted: 'The model was deleted',
  noFailedJob: 'This model has no failed job to try again',
  creditsRefunded: 'Its credits were given back. Make the model from its photo again.',
  uploadNotKept: 'The files of the failed upload were not kept. Open the model and upload them again.',
  invalidCursor: 'lastIndexKey: not a key that this route gave',
});
