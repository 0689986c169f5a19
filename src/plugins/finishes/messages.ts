import { defineMessages } from '../../contracts/define-messages';

export const finishMessages = defineMessages('finish', {
  unknownName: 'There is no finish "{{name}}"',
});
