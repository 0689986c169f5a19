import { defineMessages } from '../../contracts/define-messages';

export const partMessages = defineMessages('part', {
  notFound: 'There is no part "{{name}}"',
  lastVisible: 'At least one part must stay visible',
});
