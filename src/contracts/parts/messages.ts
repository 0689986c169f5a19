import { defineMessages } from '../define-messages';

export const partMessages = defineMessages('parts', {
  waiting: 'The connection is lost. The upload goes on by itself when it is back.',
  stalled: 'The upload has stalled. Check your connection and try again: it goes on where it stopped.',
});
