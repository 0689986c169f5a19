import { defineMessages } from '../../../contracts/define-messages';

export const xmlMessages = defineMessages('xml', {
  malformed: 'its XML is not well formed, at or after <{{element}}>',
});
