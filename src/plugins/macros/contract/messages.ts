import { defineMessages } from '../../../contracts/define-messages';

export const macroFormatMessages = defineMessages('macroFormat', {
  notJson: 'This is not JSON: {{cause}}',
  version: 'Must be 1. A higher number comes from a newer Plinth.',
  noSteps: 'A macro needs a step',
  commandId: 'Must be the id of a command, such as lighting.set',
  step: 'Step {{number}}',
});

export const stepMessages = defineMessages('step', {
  failed: 'Step {{number}} ({{command}}): {{cause}}',
});

export const batchFieldMessages = defineMessages('batchField', {
  oneTarget: 'Give either models or filter',
});
