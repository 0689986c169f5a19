import { defineMessages } from '../define-messages';

export const modelFieldMessages = defineMessages('modelField', {
  nameRequired: 'Please set a name for the model',
  productUrl: 'Must be an address that starts with https://',
});
