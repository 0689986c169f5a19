import { defineMessages } from '../../contracts/define-messages';

export const webhookMessages = defineMessages('webhook', {
  notFound: 'There is no such webhook',
  noDelivery: 'That delivery is no longer kept',
  tooMany: 'A company may have {{limit}} webhooks at most',
});
