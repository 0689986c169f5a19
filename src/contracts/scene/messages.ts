import { defineMessages } from '../define-messages';

export const documentMessages = defineMessages('document', {
  noOriginal: 'Variant 0 cannot be removed',
  duplicateIndex: 'Two variants share an index',
});
