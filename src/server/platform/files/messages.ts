import { defineMessages } from '../../../contracts/define-messages';

export const grantMessages = defineMessages('grant', {
  noFile: 'The form has no file',
  uploadExpired: 'The upload grant has expired',
  otherKey: 'The upload grant is for another key',
  linkExpired: 'The link has expired',
  wrongSignature: 'The signature is wrong',
  fileTooBig: '{{file}}: File is too big. The limit is {{limit, number}} bytes.',
  cutShort: '{{file}}: the upload was cut short',
});
