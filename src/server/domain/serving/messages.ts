import { defineMessages } from '../../../contracts/define-messages';

export const viewerMessages = defineMessages('viewer', {
  notPublished: 'This model is not published',
  jsonOnly: 'The only format is json',
  privateReview: 'A review link is private',
});
