import { defineMessages } from '../../../contracts/define-messages';

export const offloadMessages = defineMessages('offload', {
  busy: 'The server has too much to read just now. Please try again in a moment.',
  tooSlow: 'This took too long to read, and was stopped. Please try again, or send less at once.',
  stopped: 'This could not be read to its end. It may need more memory than the server has. Try something smaller.',
});
