import { defineMessages } from '../../../../contracts/define-messages';

export const apiKeyMessages = defineMessages('apiKey', {
  notFound: 'There is no such API key',
  tooMany: 'A company may have {{limit}} API keys at most',
});
