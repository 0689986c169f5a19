import { defineMessages } from '../../../contracts/define-messages';

export const accountMessages = defineMessages('account', {
  hasCompany: 'You belong to a company already',
  invitedOnly: 'This server takes no new companies. Ask an admin to invite you.',
  subdomainTaken: 'This subdomain is not available',
  noSuchUser: 'Your company has no user with this address',
  lastAdmin: 'A company needs an admin. Make someone else an admin first.',
  alreadyMember: 'This person is in your company already',
  alreadyInvited: 'This person is invited already. You can resend the invitation.',
  noSeatToJoin: 'This company has no free seat. Ask its admin to make room, then open the link again.',
  invitationExpired: 'This invitation has expired, was used or was withdrawn. Ask for a new one.',
  otherInvitee: 'This invitation is for another email address. Sign out, and open the link again.',
  unverifiedInvitee:
    'Your sign-in has not verified this email address. Sign out, open the link again and choose a password.',
  chooseForCompany: 'You belong to {{company}}. Choose what becomes of it before you join another company.',
  onlyAdminOf:
    'You are the only admin of {{company}}, and others work there. Make one of them an admin first, or delete the company.',
  readerBringsNothing: 'A read-only member cannot add models. To bring yours, ask to be invited as a member.',
  noRoomForModels: 'The new company has no room for your models ({{models, number}}, {{bytes, bytes}}). {{cause}}',
  modelsBusy: 'One of your models is still being worked on. Try again when that is done.',
  hasAccount: 'This address has an account already. Sign in to accept the invitation.',
  invitationNotSent: 'The invitation could not be sent. Ask the operator to check the mail settings, then resend it.',
  wrongCompanyName: "This is not the company's name",
  exportLinkExpired: 'This link has expired or was used. Start the export again.',
  tooManyPreferences: 'A user may keep {{limit}} preferences of {{length}} characters each',
  notOnSubdomain: 'There is nothing at this address',
  obligationOff:
    'The company has something running, such as a subscription, that the plugin "{{plugin}}" must end first. Ask the operator to switch that plugin on.',
  noPluginSetting: 'No plugin that is on has the setting "{{key}}".',
});
