import { defineMessages } from '../../../contracts/define-messages';

export const partMessages = defineMessages('viewer', {
  damaged: 'This file is damaged on the server. Publish the model again.',
});
