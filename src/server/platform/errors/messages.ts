import { defineMessages } from '../../../contracts/define-messages';

export const httpMessages = defineMessages('http', {
  signedOut: 'Please sign in',
  noCompany: 'You do not belong to a company yet',
  role: 'Your role does not allow this',
  otherCompany: 'That belongs to another company',
  tooMany: 'Too many attempts. Please try again {{minutes, relativetime(minute)}}.',
  poolUnreachable: 'The sign-in service cannot be reached. Please try again.',
  away: 'The server cannot reach its storage just now. Please try again in a moment.',
  full: "The server's disk is full, so nothing new can be stored. Please tell its operator.",
  internal: 'Something went wrong on the server. Please try again; its log has the cause.',
  badHost: 'The Host header is no host name',
  tooDeep: 'The body is nested more than {{levels}} levels deep',
  tooWide: 'The body is too wide, with more than {{fields}} fields in one object',
  badRange: 'The range is outside the file. The file has {{bytes}} bytes',
  noFile: 'There is no such file',
  metricsLocal: 'Metrics are for this machine alone, unless PLINTH_METRICS_TOKEN is set',
  metricsToken: 'Metrics need the token of PLINTH_METRICS_TOKEN',
  badRequest: '{{cause}}',
});
