import { defineMessages } from '../../../contracts/define-messages';

export const outboundMessages = defineMessages('outbound', {
  notHttps: 'The address must start with https:// and hold no user name or password.',
  otherHost: 'Plinth does not fetch this from {{host}}.',
  privateAddress: '{{host}} is a private or local address, which the operator of this server has not allowed.',
  unreachable: '{{host}} cannot be reached ({{cause}}).',
  timeout: '{{host}} did not finish its answer within {{seconds}} s.',
  tooLarge: 'The answer from {{host}} is larger than {{bytes}} bytes.',
  redirects: '{{host}} redirected more often than is allowed.',
});
