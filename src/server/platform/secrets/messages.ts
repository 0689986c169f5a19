import { defineMessages } from '../../../contracts/define-messages';

export const keyringMessages = defineMessages('keyring', {
  otherKey: 'A stored secret was encrypted with another key. Give every server the same PLINTH_SECRET_KEY.',
});
