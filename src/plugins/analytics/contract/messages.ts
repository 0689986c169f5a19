import { defineMessages } from '../../../contracts/define-messages';

export const analyticsMessages = defineMessages('analytics', {
  invalidDay: 'Must be a day such as 2026-03-31',
  dayOutOfRange: 'Must be from {{first}} to {{last}}',
  invalidSite: 'Must be a host name',
  unknownTimeZone: 'timeZone: Must be a time zone such as Europe/Istanbul',
  periodReversed: 'dateFrom: Must not be after dateTo',
  periodTooLong: 'dateFrom: The period has {{days}} days, and the limit is {{limit}}',
});
