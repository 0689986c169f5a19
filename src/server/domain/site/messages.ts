import { defineMessages } from '../../../contracts/define-messages';

export const siteMessages = defineMessages('site', {
  noRoute: 'There is no such route',
});
