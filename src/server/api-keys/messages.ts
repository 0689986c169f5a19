import { defineMessages } from '../../contracts/define-messages';

export const apiKeyMessages = defineMessages('apiKey', {
  notFound: 'There is no such API key',
  tooMany: 'A company may have {{limit}} API keys at most',
  invalid: 'This API key is unknown, revoked or expired',
  modelsOnly: 'An API key reaches models only',
  missingScope: 'This API key does not have the scope {{scope}}',
});
