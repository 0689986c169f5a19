import { defineMessages } from '../../contracts/define-messages';

export const viewerMessages = defineMessages('viewer', {
  notPublished: 'This model is not published',
  damaged: 'This file is damaged on the server. Publish the model again.',
  jsonOnly: 'The only format is json',
  privateReview: 'A review link is private',
});
