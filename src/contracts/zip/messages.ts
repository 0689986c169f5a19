import { defineMessages } from '../define-messages';

export const zipMessages = defineMessages('zip', {
  damaged: '{{file}}: the zip is damaged, cut short or locked with a password. Unpack it, and upload its files.',
  entryDamaged: '{{file}}: the file is damaged inside {{zip}}. Ask for the zip again.',
  entryLocked: '{{file}}: the file is locked with a password inside {{zip}}. Unpack the zip, and upload its files.',
  tooManyFiles: '{{file}}: it has more than {{limit, number}} files.',
  tooLarge: '{{file}}: it unpacks to more than {{limit, number}} bytes.',
});
