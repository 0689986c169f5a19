import { defineMessages } from '../../../contracts/define-messages';

export const finishMessages = defineMessages('finish', {
  notFound: 'There is no such finish',
  tooMany: 'A company may have {{limit}} finishes at most',
  mapNotUploaded: '{{field}}: {{file}} was not uploaded',
});
