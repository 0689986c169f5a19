import { defineMessages } from '../../../../contracts/define-messages';

export const webhookMessages = defineMessages('webhook', {
  notFound: 'There is no such webhook',
  noDelivery: 'That delivery is no longer kept',
  switchedOff: 'Not sent, since the webhook was switched off',
  tooMany: 'A company may have {{limit}} webhooks at most',
  goneTitle: 'A webhook was switched off',
  gone: '{{host}} asked for no more messages (HTTP 410).',
});
