import { defineMessages } from '../../contracts/define-messages';

export const keymapMessages = defineMessages('keymapFile', {
  tooLarge: '{{file}} is too large for a keymap',
  notJson: '{{file}} is not JSON: {{cause}}',
  noFormat: '{{subject}} is not a Plinth keymap: it lacks "format": 1',
  newerFormat: '{{subject}} has format {{version}}, which needs a later Plinth',
  reservedKey: 'the browser keeps "{{keys}}" for itself',
  stored: 'Your stored keymap',
  changed: 'The keymap',
});
