import { defineMessages } from '../../../contracts/define-messages';

export const keyMessages = defineMessages('apiKey', {
  invalid: 'This API key is unknown, revoked or expired',
  modelsOnly: 'An API key reaches models only',
  missingScope: 'This API key does not have the scope {{scope}}',
});
